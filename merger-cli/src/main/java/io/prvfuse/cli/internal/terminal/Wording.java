package io.prvfuse.cli.internal.terminal;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.SafeText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Numbers and lists as summaries spell them, whatever the locale. */
public final class Wording {
  private static final int WIDTH = 80;

  private Wording() {}

  /** Such as {@code 12,345}. */
  public static String count(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Such as {@code 1 rank} or {@code 4,096 ranks}. */
  public static String count(long value, String noun) {
    return count(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Such as {@code 97.5 %}. A share is never rounded to 100 % or to 0 %. */
  public static String percent(long part, long whole) {
    if (whole == 0) {
      return "n/a";
    }
    long tenths = Math.round(1000.0 * part / whole);
    if (tenths == 1000 && part < whole) {
      return ">99.9 %";
    }
    return tenths == 0 && part > 0 ? "<0.1 %" : tenths / 10 + "." + tenths % 10 + " %";
  }

  /** Such as {@code 4.52 ms}. */
  public static String duration(long nanoseconds) {
    if (nanoseconds < 1000) {
      return nanoseconds + " ns";
    }
    List<String> units = List.of("us", "ms", "s");
    int unit = nanoseconds < 999_995 ? 0 : nanoseconds < 999_995_000 ? 1 : 2;
    BigDecimal value = BigDecimal.valueOf(nanoseconds, 3 * (unit + 1));
    return value.setScale(2, RoundingMode.HALF_UP).toPlainString() + " " + units.get(unit);
  }

  /** A label and its items, with further lines indented to the first item. */
  public static String listed(String label, List<String> items) {
    StringBuilder text = new StringBuilder(label);
    int column = label.length();
    for (int index = 0; index < items.size(); index++) {
      String item = SafeText.forTerminal(items.get(index)) + (index < items.size() - 1 ? "," : "");
      if (index > 0 && column + 1 + item.length() > WIDTH) {
        text.append('\n').append(" ".repeat(label.length()));
        column = label.length();
      } else if (index > 0) {
        text.append(' ');
        column++;
      }
      text.append(item);
      column += item.length();
    }
    return text.append(items.isEmpty() ? "none\n" : "\n").toString();
  }

  /** Sentences, broken at spaces, with further lines indented. */
  public static String wrapped(String sentences) {
    return SafeText.forTerminal(sentences)
        .replaceAll("\\G(?=.{" + (WIDTH - 1) + "})(.{1," + (WIDTH - 2) + "}|\\S+) (?!%)", "$1\n  ");
  }

  public static List<String> counterNames(Run run) {
    return run.counters().stream().map(Counter::name).toList();
  }
}
