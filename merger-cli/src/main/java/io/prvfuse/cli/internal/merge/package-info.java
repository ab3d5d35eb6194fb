/** The outputs of a merge, each with its options: the trace, tables, views and the report. */
@NullMarked
package io.prvfuse.cli.internal.merge;

import org.jspecify.annotations.NullMarked;
