package io.prvfuse.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads bytes as edits to the lines and numbers of a trace. Changed bytes rarely get past the
 * parser, whereas these edits make traces that are well-formed and absurd.
 */
final class Edits {
  private static final int BYTES_PER_EDIT = 4;
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final List<String> EXTREMES =
      List.of(
          ("0 1 2 3 -1 255 65536 2097151 2097152 2147483647 2147483648 4294967295"
                  + " 9007199254740993 281474976710655 1152921504606846976 4611686018427387904"
                  + " 9223372036854775807 9223372036854775808 18446744073709551615")
              .split(" "));

  private Edits() {}

  /** The first byte picks the seed, and each four after it make one edit. */
  static String apply(byte[] script, List<String> seeds) {
    List<String> lines = new ArrayList<>(pick(seeds, script[0]).lines().toList());
    for (int at = 1; at + BYTES_PER_EDIT <= script.length; at += BYTES_PER_EDIT) {
      int line = Byte.toUnsignedInt(script[at + 1]) % lines.size();
      String text = lines.get(line);
      byte field = script[at + 2];
      byte value = script[at + 3];
      String other = pick(lines, value);
      switch (script[at] & 7) {
        case 0 -> lines.set(line, "");
        case 1 -> lines.add(line, other);
        case 2 -> lines.set(line, withNumber(text, field, pick(EXTREMES, value)));
        case 3 -> lines.set(line, withNumber(text, field, "" + Byte.toUnsignedInt(value)));
        case 4 -> lines.set(line, withNumber(text, field, number(other, field)));
        case 5 -> lines.set(line, withNumber(text, field, number(other, (byte) (script[at] >> 3))));
        case 6 -> lines.set(line, text + ":" + number(other, field) + ":" + (script[at] >> 3 & 3));
        default -> lines.add(line, pick(pick(seeds, field).lines().toList(), value));
      }
    }
    return String.join("\n", lines) + "\n";
  }

  private static String number(String line, byte field) {
    List<MatchResult> numbers = NUMBER.matcher(line).results().toList();
    return numbers.isEmpty() ? "0" : pick(numbers, field).group();
  }

  private static String withNumber(String line, byte field, String number) {
    List<MatchResult> numbers = NUMBER.matcher(line).results().toList();
    if (numbers.isEmpty()) {
      return line;
    }
    MatchResult old = pick(numbers, field);
    return line.substring(0, old.start()) + number + line.substring(old.end());
  }

  private static <T> T pick(List<T> items, byte choice) {
    return items.get(Byte.toUnsignedInt(choice) % items.size());
  }
}
