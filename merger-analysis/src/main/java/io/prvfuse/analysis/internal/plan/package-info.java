/** Searches for counter sets, and writes the XML and the job script of a plan. */
@NullMarked
package io.prvfuse.analysis.internal.plan;

import org.jspecify.annotations.NullMarked;
