package io.prvfuse.api;

/** Takes a table's cells from left to right, row after row. */
public interface RowSink {
  /** A cell of text. */
  void text(String value);

  /** An integer cell. */
  void integer(long value);

  /** A decimal cell. NaN and the infinities are missing. */
  void decimal(double value);

  /** A cell with no value. */
  void missing();

  /** Ends the row. */
  void endRow();
}
