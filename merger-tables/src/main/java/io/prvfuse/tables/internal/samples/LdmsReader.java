package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what LDMS's {@code store_csv} writes: a row for each producer and time. */
public final class LdmsReader {

  private static final long SECOND_NS = 1_000_000_000;

  private final SampleText text;
  private final NodeNames names;
  private final FileSamples samples;
  private final Map<String, Optional<String>> nodes = new LinkedHashMap<>();
  private final BitSet numeric = new BitSet();
  private final Map<Integer, PrvfuseException> firstText = new TreeMap<>();
  private final LdmsHeader header;
  private final LdmsDevices devices;

  LdmsReader(SampleText text, NodeNames names, FileSamples samples) {
    this.text = text;
    this.names = names;
    this.samples = samples;
    header = readHeader(text);
    devices = new LdmsDevices(header);
  }

  static boolean recognises(SampleText text) {
    return LdmsHeader.isIn(text) || headerFile(text.file()).isPresent();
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

  void read(SampleSource source, OptionalLong epochNs, List<String> notes) {
    Long given = source.traceStartNs();
    samples.startTraceAt(given != null ? given : epochNs.orElse(0));
    int producer = header.producer();
    int untimed = 0;
    for (List<String> row = text.nextRow(); !row.isEmpty(); row = text.nextRow()) {
      if (isRemark(row)) {
        continue;
      }
      checkWidth(row);
      if (SampleNumbers.isMissing(row.get(timeColumn()))) {
        untimed++;
        continue;
      }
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
        devices.add(node.get(), parse(row, timeNs));
      }
    }
    checkResult();
    if (untimed > 0) {
      notes.add("Rows of " + text.file() + " that have no time are left out: " + untimed + ".");
    }
    devices.addTo(
        samples,
        columns(column -> header.isMetric(column) && !firstText.containsKey(column)),
        columns(column -> header.isLabel(column) || firstText.containsKey(column)));
  }

  private List<Integer> columns(IntPredicate wanted) {
    return IntStream.range(0, header.cells().size()).filter(wanted).boxed().toList();
  }

  private static LdmsHeader readHeader(SampleText text) {
    Optional<Path> apart = LdmsHeader.isIn(text) ? Optional.empty() : headerFile(text.file());
    if (apart.isEmpty()) {
      return LdmsHeader.read(text);
    }
    try (SampleText other = SampleText.open(apart.get())) {
      return LdmsHeader.read(other);
    }
  }

  /** A restarted store repeats its header, and people add comments and units. */
  private boolean isRemark(List<String> row) {
    if (!LdmsHeader.isHeader(row)) {
      return row.stream().noneMatch(SampleNumbers::isNumber);
    }
    if (!row.equals(header.cells())) {
      throw text.fault(
          "the columns change here.", "Split the file at this line, and give both parts.");
    }
    return true;
  }

  private void checkWidth(List<String> row) {
    List<String> names = header.cells();
    int fewer = Math.min(row.size(), names.size());
    List<String> surplus = row.size() > fewer ? row : names;
    if (!surplus.stream().skip(fewer).allMatch(String::isEmpty)) {
      throw text.fault(
          "the row has " + row.size() + " cells, and the header " + names.size() + ".",
          "If the store was still writing, remove this line.");
    }
  }

  private int timeColumn() {
    return header.column(header.column("time") >= 0 ? "time" : "timemsec");
  }

  private long timeNs(List<String> row) {
    SampleNumbers numbers = text.numbers();
    int seconds = header.column("time");
    int micros = header.column("timeusec");
    long time =
        seconds >= 0
            ? numbers.timeNs(row.get(seconds), 9, "Time")
            : numbers.timeNs(row.get(timeColumn()), 6, "Time_msec");
    if (micros < 0 || SampleNumbers.isMissing(row.get(micros))) {
      return time;
    }
    long fraction = numbers.timeNs(row.get(micros), 3, "Time_usec");
    if (seconds < 0) {
      return time + fraction;
    }
    // Time_usec repeats Time's fraction, and keeps the digits that a spreadsheet rounds off there.
    return Math.floorDiv(time - fraction + SECOND_NS / 2, SECOND_NS) * SECOND_NS + fraction;
  }

  private LdmsDevices.Row parse(List<String> row, long timeNs) {
    String[] labels = new String[header.cells().size()];
    double[] values = new double[labels.length];
    Arrays.fill(labels, "");
    for (int column = 0; column < labels.length; column++) {
      String cell = cell(row, column);
      if (header.isLabel(column)) {
        labels[column] = label(cell, row);
      } else if (header.isMetric(column)) {
        if (SampleNumbers.isNumber(cell) || SampleNumbers.isMissing(cell)) {
          values[column] = text.numbers().value(cell, header.name(column));
          numeric.set(column, numeric.get(column) || !Double.isNaN(values[column]));
        } else {
          labels[column] = label(cell, row);
          firstText.computeIfAbsent(column, at -> text.numbers().notANumber(cell, header.name(at)));
        }
      }
    }
    return new LdmsDevices.Row(timeNs, labels, values);
  }

  /** A set's instance is named PRODUCER/SET. Without the producer, all nodes share its columns. */
  private String label(String cell, List<String> row) {
    return cell.replace(row.get(header.producer()) + "/", "").intern();
  }

  private static String cell(List<String> row, int column) {
    return column < row.size() ? row.get(column) : "";
  }

  private void checkResult() {
    // A column of text labels the rows, but text among numbers means that the file is damaged.
    firstText.forEach(
        (column, fault) -> {
          if (numeric.get(column)
              || (numeric.isEmpty() && firstText.size() == columns(header::isMetric).size())) {
            throw fault;
          }
        });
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
}
