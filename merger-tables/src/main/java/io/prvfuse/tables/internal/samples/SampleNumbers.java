package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the numbers of one file, with a decimal point or comma and with grouped digits. What {@code
 * 1,234} means is learnt from the numbers before it, and is never guessed.
 */
final class SampleNumbers {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}([., '\u2019\u202f])\\d{3}(\\1\\d{3})*((?!\\1)[.,]\\d+)?");
  // A spreadsheet shortens a long number to six digits and an exponent, such as 1.23457E+11.
  private static final Pattern SHORTENED =
      Pattern.compile("[-+]?\\d([.,]\\d{0,5})?E\\+(0?[6-9]|[1-9]\\d)");
  private static final Set<String> MISSING =
      Set.of(
          "",
          "<not counted>",
          "<not supported>",
          "nan",
          "-nan",
          "inf",
          "-inf",
          "na",
          "n/a",
          "#n/a",
          "null",
          "-");
  private static final int LONGEST = 64;

  private final SampleText text;
  private final boolean commaSeparated;
  private final Set<Character> decimalMarks = new HashSet<>();

  SampleNumbers(SampleText text, boolean commaSeparated) {
    this.text = text;
    this.commaSeparated = commaSeparated;
  }

  static boolean isMissing(String cell) {
    return MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  static boolean isNumber(String cell) {
    return cell.length() <= LONGEST
        && (PLAIN.matcher(cell.replace(',', '.')).matches() || GROUPED.matcher(cell).matches());
  }

  /** A value, or NaN for a missing one. */
  double value(String cell, String what) {
    return isMissing(cell) ? Double.NaN : Double.parseDouble(plain(cell, what));
  }

  /** A time in nanoseconds, from units of ten to the given power of them. */
  long timeNs(String cell, int power, String what) {
    BigDecimal ns = new BigDecimal(plain(cell, what)).movePointRight(power);
    if (ns.abs().doubleValue() > 4e18) {
      throw text.fault(
          what + " is '" + cell + "', which is too large for a time.",
          "A spreadsheet may have dropped its decimal point; use the sampler's own file.");
    }
    return ns.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  PrvfuseException notANumber(String cell, String what) {
    return text.fault(
        what + " is '" + cell + "', which is not a number.",
        "Mend the line, or use the file as the sampler wrote it.");
  }

  private String plain(String cell, String what) {
    if (!isNumber(cell)) {
      throw notANumber(cell, what);
    }
    if (SHORTENED.matcher(cell).matches()) {
      throw text.fault(
          what + " is '" + cell + "': a spreadsheet has rounded its digits away.",
          "Use the file as the sampler wrote it, or format the column as a number before saving.");
    }
    if (AMBIGUOUS.matcher(cell).matches()) {
      return resolve(cell, what);
    }
    Matcher grouped = GROUPED.matcher(cell);
    String digits = grouped.matches() ? cell.replace(grouped.group(1), "") : cell;
    if (digits.contains(",") || digits.contains(".")) {
      decimalMarks.add(digits.contains(",") ? ',' : '.');
    }
    return digits.replace(',', '.');
  }

  private String resolve(String cell, String what) {
    char mark = cell.charAt(cell.length() - 4);
    if (decimalMarks.size() == 1) {
      return decimalMarks.contains(mark) ? cell.replace(',', '.') : cell.replace("" + mark, "");
    }
    if (commaSeparated && mark == '.' && decimalMarks.isEmpty()) {
      return cell;
    }
    throw text.fault(
        what + " is '" + cell + "', which may have a decimal mark or a thousands separator.",
        "Save the file with decimal points and no thousands separators.");
  }
}
