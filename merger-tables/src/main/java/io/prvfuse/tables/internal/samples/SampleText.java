package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The rows of a file of samples, whichever way a tool or a spreadsheet saved it: gzip, UTF-8,
 * UTF-16 or Latin-1, with commas, semicolons, tabs or bars between the cells.
 */
final class SampleText implements AutoCloseable {
  private static final int HEAD_BYTES = 1 << 20;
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
    in.mark(HEAD_BYTES);
    byte[] start = in.readNBytes(HEAD_BYTES);
    in.reset();
    Charset charset = charset(start);
    String text = new String(start, charset);
    if (text.indexOf('\0') >= 0) {
      throw new PrvfuseException(
          file, "this is not a text file.", "If it is a workbook, save it as CSV.");
    }
    head = text.lines().limit(HEAD_LINES).toList();
    delimiter = delimiter(head);
    numbers = new SampleNumbers(this, delimiter == ',');
    Reader reader = new InputStreamReader(in, charset);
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
        in = new BufferedInputStream(Files.newInputStream(file));
        in.mark(2);
        boolean gzip = in.read() == 0x1f && in.read() == 0x8b;
        in.reset();
        return new SampleText(file, gzip ? new BufferedInputStream(new GZIPInputStream(in)) : in);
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
    String text = cell.replace('\u00a0', ' ').replace("\ufeff", "").strip();
    // A byte order mark before the first quote keeps the parser from seeing it.
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1).strip() : text;
  }

  private static Charset charset(byte[] start) {
    if (start.length >= 2) {
      if ((start[0] == -1 && start[1] == -2) || (start[0] != 0 && start[1] == 0)) {
        return StandardCharsets.UTF_16LE;
      }
      if ((start[0] == -2 && start[1] == -1) || (start[0] == 0 && start[1] != 0)) {
        return StandardCharsets.UTF_16BE;
      }
    }
    String text = new String(start, StandardCharsets.UTF_8);
    int malformed = text.indexOf('\ufffd');
    // The head may end in the middle of a character.
    return malformed < 0 || malformed == text.length() - 1
        ? StandardCharsets.UTF_8
        : StandardCharsets.ISO_8859_1;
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
