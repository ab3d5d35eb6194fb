package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The rows of a file of samples, whichever way a tool or a spreadsheet saved it: gzip, UTF-8,
 * UTF-16 or Latin-1, with commas, semicolons, tabs or bars between the cells.
 */
final class SampleText implements AutoCloseable {
  private static final int HEAD_CHARACTERS = 1 << 20;
  private static final int HEAD_LINES = 200;
  private static final String DELIMITERS = "\t;|,";

  private final Path file;
  private final List<String> head;
  private final char delimiter;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final SampleNumbers numbers;

  private SampleText(Path file, InputStream in) throws IOException {
    this.file = file;
    Reader reader = new BufferedReader(TextFiles.reader(Gzip.unpacked(in)));
    char[] start = new char[HEAD_CHARACTERS];
    reader.mark(start.length + 1);
    int length = 0;
    for (int read = 0; read >= 0 && length < start.length; length += Math.max(read, 0)) {
      read = reader.read(start, length, start.length - length);
    }
    reader.reset();
    String text = new String(start, 0, length);
    if (text.indexOf('\0') >= 0) {
      throw new PrvfuseException(
          file, "this is not a text file.", "If it is a workbook, save it as CSV.");
    }
    head = text.lines().limit(HEAD_LINES).toList();
    delimiter = delimiter(head);
    numbers = new SampleNumbers(this, delimiter == ',');

    parser =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .get()
            .parse(reader);
    records = parser.iterator();
  }

  static SampleText open(Path file) {
    InputStream in = InputStream.nullInputStream();
    try {
      try {
        in = Files.newInputStream(file);
        return new SampleText(file, in);
      } catch (IOException | RuntimeException e) {
        in.close();
        throw e;
      }
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  Path file() {
    return file;
  }

  /** The first lines, to tell the format by. */
  List<String> head() {
    return head;
  }

  char delimiter() {
    return delimiter;
  }

  SampleNumbers numbers() {
    return numbers;
  }

  /** The trimmed cells of the next row that has any text; none at the end of the file. */
  List<String> nextRow() {
    try {
      while (records.hasNext()) {
        List<String> cells = records.next().stream().map(SampleText::trim).toList();
        if (!cells.stream().allMatch(String::isEmpty)) {
          return cells;
        }
      }
      return List.of();
    } catch (UncheckedIOException e) {
      throw fault(
          "cannot be read: " + IoFaults.reason(Objects.requireNonNull(e.getCause())) + ".",
          "The file may be cut off; copy it again.");
    }
  }

  /** An error at the row that was read last. */
  PrvfuseException fault(String cause, String advice) {
    return new PrvfuseException(file, parser.getCurrentLineNumber(), cause, advice);
  }

  @Override
  public void close() {
    try {
      parser.close();
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  private static String trim(String cell) {
    String text = TextFiles.withoutMark(cell).replace('\u00a0', ' ').strip();
    // Where files were joined, an invisible mark before a quote keeps the parser from seeing it.
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1).strip() : text;
  }

  /** The first candidate that parts most lines into several cells. Commas may be decimal ones. */
  private static char delimiter(List<String> lines) {
    long[] rows =
        DELIMITERS
            .chars()
            .mapToLong(
                d -> lines.stream().filter(l -> l.chars().filter(c -> c == d).count() >= 2).count())
            .toArray();
    long most = Arrays.stream(rows).max().orElse(0);
    int candidate = 0;
    while (2 * rows[candidate] < most) {
      candidate++;
    }
    return most == 0 ? ',' : DELIMITERS.charAt(candidate);
  }
}
