package io.prvfuse.tables;

import io.prvfuse.api.internal.SafeText;
import java.util.List;
import java.util.stream.Collectors;

/** What the formats for people put around their aligned cells. */
enum Layout {
  TERMINAL("", "  ", ""),
  MARKDOWN("| ", " | ", " |"),
  LATEX("", " & ", " \\\\");

  private final String left;
  private final String between;
  private final String right;

  Layout(String left, String between, String right) {
    this.left = left;
    this.between = between;
    this.right = right;
  }

  static Layout of(TableFormat format) {
    return switch (format) {
      case MARKDOWN -> MARKDOWN;
      case LATEX -> LATEX;
      default -> TERMINAL;
    };
  }

  String escape(String text) {
    return switch (this) {
      case TERMINAL -> SafeText.forTerminal(text);
      case MARKDOWN -> Escapes.markdown(text);
      case LATEX -> Escapes.latex(text);
    };
  }

  String row(List<String> cells) {
    return (left + String.join(between, cells) + right).stripTrailing() + "\n";
  }

  String header(List<ColumnStyle> styles) {
    String names = row(styles.stream().map(ColumnStyle::heading).toList());
    return switch (this) {
      case TERMINAL -> names + row(styles.stream().map(s -> "-".repeat(s.width())).toList());
      case MARKDOWN -> names + row(styles.stream().map(Layout::markdownRule).toList());
      case LATEX ->
          styles.stream()
                  .map(style -> style.isNumeric() ? "r" : "l")
                  .collect(Collectors.joining("", "\\begin{tabular}{", "}\n\\hline\n"))
              + names
              + "\\hline\n";
    };
  }

  String footer() {
    return this == LATEX ? "\\hline\n\\end{tabular}\n" : "";
  }

  private static String markdownRule(ColumnStyle style) {
    return "-".repeat(Math.max(1, style.width() - 1)) + (style.isNumeric() ? ":" : "-");
  }
}
