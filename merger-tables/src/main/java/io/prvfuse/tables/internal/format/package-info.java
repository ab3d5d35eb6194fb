/** Writes a table as CSV, JSON, Parquet or aligned text. */
@NullMarked
package io.prvfuse.tables.internal.format;

import org.jspecify.annotations.NullMarked;
