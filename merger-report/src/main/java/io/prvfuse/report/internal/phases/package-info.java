/** Gathers the data of the report's table, timeline and scatter plot of phases. */
@NullMarked
package io.prvfuse.report.internal.phases;

import org.jspecify.annotations.NullMarked;
