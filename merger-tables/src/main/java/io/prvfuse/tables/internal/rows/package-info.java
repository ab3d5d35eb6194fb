/** Makes the rows and columns of the burst table and the pair table. */
@NullMarked
package io.prvfuse.tables.internal.rows;

import org.jspecify.annotations.NullMarked;
