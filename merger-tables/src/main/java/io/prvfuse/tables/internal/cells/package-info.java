/** A table's cells held by column, and kept from a visit until the table is written. */
@NullMarked
package io.prvfuse.tables.internal.cells;

import org.jspecify.annotations.NullMarked;
