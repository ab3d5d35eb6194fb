package io.prvfuse.tables.internal.samples;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.stream.Collectors;

/** Bits of the sentences about samples. */
public final class MessageParts {
  private static final int MOST_NAMES = 4;

  private MessageParts() {}

  /** A list that stays short, such as {@code a, b, c and 12 more}. */
  public static String some(Collection<String> names) {
    if (names.size() <= MOST_NAMES) {
      return String.join(", ", names);
    }
    String first = names.stream().limit(MOST_NAMES - 1).collect(Collectors.joining(", "));
    return first + " and " + (names.size() - MOST_NAMES + 1) + " more";
  }

  static String seconds(long ns) {
    return BigDecimal.valueOf(ns / 1_000_000, 3).stripTrailingZeros().toPlainString();
  }
}
