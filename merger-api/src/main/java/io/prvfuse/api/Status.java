package io.prvfuse.api;

import java.util.List;
import java.util.Locale;

/** How far to trust the values that one run gave to one burst. */
public enum Status {
  /** The same place in the program, and the shared counters agree beyond what luck explains. */
  CONFIRMED(1),
  /** The same place; no shared counter repeats, or luck could explain their agreement. */
  UNCHECKED(2),
  /** The same place, but the anchor shows other work. */
  DIFFERS(3),
  /** Scaled or filled in, on request. */
  ESTIMATED(4),
  /** No values. */
  UNMATCHED(5);

  private static final List<Status> BY_CODE = List.of(values());

  private final int code;
  private final String label = name().toLowerCase(Locale.ROOT);

  Status(int code) {
    this.code = code;
  }

  /** The status with this event value, from 1 to 5. */
  public static Status ofCode(int code) {
    return BY_CODE.get(code - 1);
  }

  /** The event value in a merged trace. A higher one deserves less trust. */
  public int code() {
    return code;
  }

  /** The spelling in tables and summaries. */
  public String label() {
    return label;
  }
}
