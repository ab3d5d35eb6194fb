package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what LDMS's {@code store_csv} writes: a row for each producer and time. */
public final class LdmsReader {
  private static final Set<String> NOT_METRICS =
      Set.of(
          "time",
          "timemsec",
          "timeusec",
          "producername",
          "componentid",
          "compid",
          "jobid",
          "appid",
          "dt",
          "dtusec",
          "flag");
  private static final long SECOND_NS = 1_000_000_000;

  private final SampleText text;
  private final NodeNames names;
  private final FileSamples samples;
  private final Map<String, Optional<String>> nodes = new LinkedHashMap<>();
  private final Set<String> numeric = new HashSet<>();
  private final Map<String, PrvfuseException> firstText = new HashMap<>();
  private List<String> header = List.of();
  private List<String> keys = List.of();

  LdmsReader(SampleText text, NodeNames names, FileSamples samples) {
    this.text = text;
    this.names = names;
    this.samples = samples;
  }

  static boolean recognises(SampleText text) {
    return hasHeader(text) || headerFile(text.file()).isPresent();
  }

  /**
   * With {@code altheader}, the names of {@code x} are in {@code x.HEADER}; those of {@code x.17}
   * in {@code x.HEADER.17}.
   */
  public static Optional<Path> headerFile(Path file) {
    String name = String.valueOf(file.getFileName()).replaceFirst("\\.gz$", "");
    return Stream.of(
            name + ".HEADER",
            name.replaceFirst("(\\.\\d+)?$", ".HEADER$1"),
            name.replaceFirst("(\\.[^.]*)?$", ".HEADER"))
        .map(file::resolveSibling)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  void read(SampleSource source, OptionalLong epochNs) {
    readHeader();
    Long given = source.traceStartNs();
    samples.startTraceAt(given != null ? given : epochNs.orElse(0));
    int producer = keys.indexOf("producername");
    for (List<String> row = text.nextRow(); !row.isEmpty(); row = text.nextRow()) {
      if (isRemark(row)) {
        continue;
      }
      checkWidth(row);
      long timeNs = timeNs(row);
      if (given == null && epochNs.isEmpty()) {
        throw new PrvfuseException(
                text.file(),
                "the trace does not tell its time of day, so its clock cannot be tied to these samples, which begin at "
                    + MessageParts.seconds(timeNs)
                    + " s.",
                "Give the time at which the base run began, as `date +%s.%N` prints it.")
            .mendedBy(Setting.SAMPLES_START);
      }
      Optional<String> node = nodes.computeIfAbsent(row.get(producer), names::ofProducer);
      if (node.isPresent() && samples.wants(timeNs)) {
        addValues(row, node.get(), timeNs);
      }
    }
    checkResult();
  }

  private void readHeader() {
    Optional<Path> apart = hasHeader(text) ? Optional.empty() : headerFile(text.file());
    if (apart.isPresent()) {
      try (SampleText other = SampleText.open(apart.get())) {
        findHeader(other);
      }
    } else {
      findHeader(text);
    }
  }

  private void findHeader(SampleText source) {
    do {
      header = source.nextRow();
    } while (!header.isEmpty() && !isHeader(header));
    keys = header.stream().map(LdmsReader::key).toList();
    if (!keys.contains("time") && !keys.contains("timemsec")) {
      throw new PrvfuseException(
          source.file(),
          "there is no header with the columns Time and ProducerName.",
          "Use the file as store_csv wrote it.");
    }
    if (IntStream.range(0, keys.size()).noneMatch(this::isMetric)) {
      throw source.fault("the header names no metric.", "Store a metric set that has values.");
    }
    Set<String> seen = new HashSet<>();
    for (String name : header) {
      if (!name.isEmpty() && !seen.add(name)) {
        throw source.fault("the header has " + name + " twice.", "Rename or remove one of them.");
      }
    }
  }

  /** A restarted store repeats its header, and people add comments and units. */
  private boolean isRemark(List<String> row) {
    if (!isHeader(row)) {
      return row.stream().noneMatch(SampleNumbers::isNumber);
    }
    if (!row.equals(header)) {
      throw text.fault(
          "the columns change here.", "Split the file at this line, and give both parts.");
    }
    return true;
  }

  private void checkWidth(List<String> row) {
    int fewer = Math.min(row.size(), header.size());
    List<String> surplus = row.size() > fewer ? row : header;
    if (!surplus.stream().skip(fewer).allMatch(String::isEmpty)) {
      throw text.fault(
          "the row has " + row.size() + " cells, and the header " + header.size() + ".",
          "If the store was still writing, remove this line.");
    }
  }

  private long timeNs(List<String> row) {
    SampleNumbers numbers = text.numbers();
    int seconds = keys.indexOf("time");
    int micros = keys.indexOf("timeusec");
    long time =
        seconds >= 0
            ? numbers.timeNs(row.get(seconds), 9, "Time")
            : numbers.timeNs(row.get(keys.indexOf("timemsec")), 6, "Time_msec");
    if (micros < 0 || row.get(micros).isEmpty()) {
      return time;
    }
    long fraction = numbers.timeNs(row.get(micros), 3, "Time_usec");
    if (seconds < 0) {
      return time + fraction;
    }
    // Time_usec repeats Time's fraction, and keeps the digits that a spreadsheet rounds off there.
    return Math.floorDiv(time - fraction + SECOND_NS / 2, SECOND_NS) * SECOND_NS + fraction;
  }

  private void addValues(List<String> row, String node, long timeNs) {
    for (int column = 0; column < header.size(); column++) {
      if (isMetric(column)) {
        String metric = header.get(column);
        String cell = row.get(column);
        if (SampleNumbers.isNumber(cell) || SampleNumbers.isMissing(cell)) {
          double value = text.numbers().value(cell, metric);
          samples.add(metric, node, timeNs, value);
          if (!Double.isNaN(value)) {
            numeric.add(metric);
          }
        } else {
          firstText.computeIfAbsent(metric, name -> text.numbers().notANumber(cell, name));
        }
      }
    }
  }

  private void checkResult() {
    // A column of names, such as a device's, is passed over; text among numbers is damage.
    for (String metric : header) {
      PrvfuseException fault = firstText.get(metric);
      if (fault != null && (numeric.contains(metric) || numeric.isEmpty())) {
        throw fault;
      }
    }
    if (nodes.isEmpty()) {
      throw new PrvfuseException(
          text.file(), "there are no samples.", "Give the file with the rows, not its header.");
    }
    if (nodes.values().stream().allMatch(Optional::isEmpty)) {
      throw new PrvfuseException(
              text.file(),
              "none of its producers (%s) is a node of the trace (%s)."
                  .formatted(MessageParts.some(nodes.keySet()), MessageParts.some(names.all())),
              "Assign each producer its node, as PRODUCER=NODE.")
          .mendedBy(Setting.SAMPLES_NODE);
    }
  }

  private boolean isMetric(int column) {
    return !keys.get(column).isEmpty() && !NOT_METRICS.contains(keys.get(column));
  }

  private static boolean hasHeader(SampleText text) {
    return text.head().stream().anyMatch(line -> key(line).contains("producername"));
  }

  private static boolean isHeader(List<String> row) {
    return row.stream().anyMatch(cell -> cell.length() >= 12 && key(cell).equals("producername"));
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replace("#", "").replace("_", "").replace(" ", "");
  }
}
