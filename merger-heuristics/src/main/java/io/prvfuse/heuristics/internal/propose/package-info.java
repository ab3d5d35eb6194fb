/** Finds the same call, site or message in two runs. */
@NullMarked
package io.prvfuse.heuristics.internal.propose;

import org.jspecify.annotations.NullMarked;
