/** Chooses the counter sets to record, and writes the files that record them. */
@NullMarked
package io.prvfuse.analysis.plan;

import org.jspecify.annotations.NullMarked;
