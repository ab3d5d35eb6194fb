package io.prvfuse.api;

/** A column of a {@link Table}. */
public record Column(String name, Type type) {
  /** What the cells hold. Any cell may be missing. */
  public enum Type {
    /** Text. */
    TEXT,
    /** A 64-bit integer. */
    INTEGER,
    /** A finite double. */
    DECIMAL
  }

  /** A column of text. */
  public static Column text(String name) {
    return new Column(name, Type.TEXT);
  }

  /** A column of integers. */
  public static Column integer(String name) {
    return new Column(name, Type.INTEGER);
  }

  /** A column of doubles. */
  public static Column decimal(String name) {
    return new Column(name, Type.DECIMAL);
  }
}
