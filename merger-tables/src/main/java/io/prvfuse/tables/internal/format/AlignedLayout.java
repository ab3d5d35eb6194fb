package io.prvfuse.tables.internal.format;

import io.prvfuse.api.internal.SafeText;
import io.prvfuse.tables.TableFormat;
import java.util.List;
import java.util.stream.Collectors;

/** The separators, header and footer that each aligned format puts around its cells. */
public enum AlignedLayout {
  TERMINAL("", "  ", ""),
  MARKDOWN("| ", " | ", " |"),
  LATEX("", " & ", " \\\\");

  private final String left;
  private final String between;
  private final String right;

  AlignedLayout(String left, String between, String right) {
    this.left = left;
    this.between = between;
    this.right = right;
  }

  public static AlignedLayout of(TableFormat format) {
    return switch (format) {
      case MARKDOWN -> MARKDOWN;
      case LATEX -> LATEX;
      default -> TERMINAL;
    };
  }

  String escape(String text) {
    return switch (this) {
      case TERMINAL -> SafeText.forTerminal(text);
      case MARKDOWN -> CellEscapes.markdown(text);
      case LATEX -> CellEscapes.latex(text);
    };
  }

  String row(List<String> cells) {
    return (left + String.join(between, cells) + right).stripTrailing() + "\n";
  }

  String header(List<ColumnStyle> styles) {
    String names = row(styles.stream().map(ColumnStyle::heading).toList());
    return switch (this) {
      case TERMINAL -> names + row(styles.stream().map(s -> "-".repeat(s.width())).toList());
      case MARKDOWN -> names + row(styles.stream().map(AlignedLayout::markdownRule).toList());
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
