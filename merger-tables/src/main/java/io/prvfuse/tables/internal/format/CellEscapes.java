package io.prvfuse.tables.internal.format;

import com.google.gson.JsonPrimitive;
import io.prvfuse.api.internal.SafeText;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Escapes text so that each format displays it and never runs it. Control characters are escaped in
 * every format, because any of them may be printed on a terminal.
 */
final class CellEscapes {
  private static final Pattern FORMULA = Pattern.compile("^\\h*[=+\\-@]");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"]|^ | $");
  // An underscore inside a word is plain text, which keeps PAPI_TOT_INS readable.
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<>|&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|:(?=//)");

  private CellEscapes() {}

  static String csv(String text) {
    String cell = SafeText.forTerminal(text);
    if (FORMULA.matcher(cell).find()) {
      cell = "'" + cell;
    }
    return NEEDS_QUOTES.matcher(cell).find() ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  static String json(String text) {
    StringBuilder cell = new StringBuilder();
    for (int c : new JsonPrimitive(text).toString().codePoints().toArray()) {
      if (SafeText.isInvisible(c)) {
        for (char unit : Character.toChars(c)) {
          cell.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
        }
      } else {
        cell.appendCodePoint(c);
      }
    }
    return cell.toString();
  }

  static String markdown(String text) {
    return MARKUP.matcher(SafeText.forTerminal(text)).replaceAll("\\\\$0");
  }

  static String latex(String text) {
    StringBuilder cell = new StringBuilder();
    SafeText.forTerminal(text).codePoints().forEach(c -> cell.append(latex(c)));
    return cell.toString().replaceAll("-(?=-)", "-{}");
  }

  private static String latex(int c) {
    return switch (c) {
      case '#', '$', '%', '&', '_', '{', '}' -> "\\" + Character.toString(c);
      // At the start of a row, the line break before it would take these as its options.
      case '[', '*' -> "{" + Character.toString(c) + "}";
      case '\\' -> "\\textbackslash{}";
      case '^' -> "\\textasciicircum{}";
      case '~' -> "\\textasciitilde{}";
      case '<' -> "\\textless{}";
      case '>' -> "\\textgreater{}";
      case '|' -> "\\textbar{}";
      default -> Character.toString(c);
    };
  }
}
