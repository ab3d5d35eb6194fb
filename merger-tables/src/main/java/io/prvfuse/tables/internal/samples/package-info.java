/** Reads the series that LDMS, perf and Extrae sampled, and puts them on the trace's clock. */
@NullMarked
package io.prvfuse.tables.internal.samples;

import org.jspecify.annotations.NullMarked;
