package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What each column of an LDMS file holds: a time, a producer, a label or a metric. */
final class LdmsHeader {
  private static final Set<String> PRODUCERS = Set.of("producername", "producer");
  private static final Set<String> BOOKKEEPING =
      Set.of("time", "timemsec", "timeusec", "jobid", "appid", "dt", "dtusec", "flag");
  // These hold numbers, but the numbers name a device and measure nothing.
  private static final Pattern LABEL =
      Pattern.compile("(?i)instance|comp(onent)?[_ ]?id|(.*_)?(port|id|idx)");
  private static final String LIST_INDEX = "_entry_idx";

  private final List<String> cells;
  private final List<String> names;
  private final List<String> keys;
  private final BitSet labels = new BitSet();
  private final BitSet metrics = new BitSet();

  private LdmsHeader(List<String> cells) {
    this.cells = cells;
    names = cells.stream().map(this::withoutUserData).toList();
    keys = names.stream().map(LdmsHeader::key).toList();
    for (int column = 0; column < keys.size(); column++) {
      String key = keys.get(column);
      if (!key.isEmpty() && !PRODUCERS.contains(key) && !BOOKKEEPING.contains(key)) {
        (LABEL.matcher(names.get(column)).matches() ? labels : metrics).set(column);
      }
    }
  }

  /** Reads up to the header, past any titles. */
  static LdmsHeader read(SampleText text) {
    List<String> row = text.nextRow();
    while (!row.isEmpty() && !isHeader(row)) {
      row = text.nextRow();
    }
    LdmsHeader header = new LdmsHeader(row);
    if (header.column("time") < 0 && header.column("timemsec") < 0) {
      throw new PrvfuseException(
          text.file(),
          "there is no header with the columns Time and ProducerName.",
          "Use the file as store_csv wrote it.");
    }
    if (header.metrics.isEmpty()) {
      throw text.fault("the header names no metric.", "Store a metric set that has values.");
    }
    Set<String> seen = new HashSet<>();
    for (String name : row) {
      if (!name.isEmpty() && !seen.add(name)) {
        throw text.fault("the header has " + name + " twice.", "Rename or remove one of them.");
      }
    }
    return header;
  }

  static boolean isIn(SampleText text) {
    String delimiter = Pattern.quote(String.valueOf(text.delimiter()));
    return text.head().stream()
        .anyMatch(line -> isHeader(List.of(line.replace("\"", "").split(delimiter))));
  }

  static boolean isHeader(List<String> row) {
    return row.stream().anyMatch(cell -> cell.length() >= 8 && PRODUCERS.contains(key(cell)));
  }

  /** The header's cells as they stand in the file. */
  List<String> cells() {
    return cells;
  }

  String name(int column) {
    return names.get(column);
  }

  /** The column whose name is this in lower case and without underscores, or -1. */
  int column(String key) {
    return keys.indexOf(key);
  }

  int producer() {
    return column(keys.contains("producername") ? "producername" : "producer");
  }

  boolean isLabel(int column) {
    return labels.get(column);
  }

  /** Whether the column may be a metric. If it turns out to hold only text, it is a label. */
  boolean isMetric(int column) {
    return metrics.get(column);
  }

  boolean isListIndex(int column) {
    return name(column).endsWith(LIST_INDEX);
  }

  /** The list that the column belongs to, or empty. A list has a row for each of its entries. */
  String list(int column) {
    return names.stream()
        .filter(name -> name.endsWith(LIST_INDEX))
        .map(name -> name.substring(0, name.length() - LIST_INDEX.length()))
        .filter(name(column)::startsWith)
        .findFirst()
        .orElse("");
  }

  /** With {@code userdata=1}, each metric is two columns: NAME.userdata and NAME.value. */
  private String withoutUserData(String cell) {
    String name = cell.replaceFirst("\\.(value|userdata)$", "");
    if (name.equals(cell) || !cells.contains(name + ".userdata")) {
      return cell;
    }
    return cell.endsWith(".value") ? name : "";
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replace("#", "").replace("_", "").replace(" ", "");
  }
}
