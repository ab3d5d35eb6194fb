/** The constants of the default matcher, each with its reason. */
@NullMarked
package io.prvfuse.heuristics.internal.tuning;

import org.jspecify.annotations.NullMarked;
