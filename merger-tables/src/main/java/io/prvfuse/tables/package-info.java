/** Tables in text formats and Parquet, and sampled series. */
@NullMarked
package io.prvfuse.tables;

import org.jspecify.annotations.NullMarked;
