package io.prvfuse.tables;

import java.nio.file.Path;
import java.util.Locale;

/** How a table is written. The aligned formats round decimals; the others keep every digit. */
public enum TableFormat {
  /** Aligned columns for a terminal. */
  TABLE,
  /** Comma-separated values with a header line. A missing value is an empty cell. */
  CSV,
  /** A GitHub-style Markdown table. */
  MARKDOWN,
  /** A LaTeX {@code tabular} that needs no package. */
  LATEX,
  /** An array with an object for each row. A missing value is null. */
  JSON,
  /** Apache Parquet, with types and nulls. */
  PARQUET;

  /**
   * The format that a file's name asks for: {@code .parquet}, {@code .json}, {@code .md}, {@code
   * .tex} or {@code .txt}, else CSV. A last {@code .gz} is passed over.
   */
  public static TableFormat ofFile(Path file) {
    String name = lowerCaseName(file).replaceFirst("\\.gz$", "");
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".parquet", ".pq" -> PARQUET;
      case ".json" -> JSON;
      case ".md" -> MARKDOWN;
      case ".tex" -> LATEX;
      case ".txt" -> TABLE;
      default -> CSV;
    };
  }

  /** Readers seek in a Parquet file, so only its pages are compressed, whatever its name. */
  boolean isGzip(Path file) {
    return this != PARQUET && lowerCaseName(file).endsWith(".gz");
  }

  private static String lowerCaseName(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }
}
