package io.prvfuse.api.internal;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps text from a user's files from acting as anything but text. */
public final class SafeText {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:,+-]+");

  private SafeText() {}

  /**
   * Spells out what a terminal would obey or hide: control characters, line breaks and the marks
   * that turn the writing direction. Escape becomes {@code \x1b}.
   */
  public static String forTerminal(String text) {
    if (text.codePoints().noneMatch(SafeText::isInvisible)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    text.codePoints().forEach(c -> safe.append(spelling(c)));
    return safe.toString();
  }

  /**
   * Quotes a text as one word for bash or zsh. Control characters are spelled out, since sbatch
   * refuses a script with a carriage return.
   */
  public static String forShell(String word) {
    if (PLAIN_WORD.matcher(word).matches()) {
      return word;
    }
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '\'') {
        quoted.append("'\\''");
      } else if (c < ' ' || c == 0x7f) {
        quoted.append(String.format(Locale.ROOT, "'$'\\x%02x''", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }

  /** Whether a character steers the display instead of being shown. */
  public static boolean isInvisible(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  private static String spelling(int codePoint) {
    return isInvisible(codePoint)
        ? String.format(Locale.ROOT, codePoint <= 0xff ? "\\x%02x" : "\\u%04x", codePoint)
        : Character.toString(codePoint);
  }
}
