package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@code perf stat -I -x,} writes: a row for each event and interval, with the time,
 * maybe a CPU or a group of them, the value, its unit and the event. A node's CPUs are added up.
 */
final class PerfReader {
  private static final Pattern STARTED =
      Pattern.compile("# started on \\w+ +(\\w+) +(\\d+ [\\d:]+ \\d{4})");
  private static final Pattern CPU_GROUP = Pattern.compile("[SN]\\d+(-[A-Z]+\\d+)*");
  private static final Pattern THREAD = Pattern.compile(".*\\D.*-\\d+");
  private static final Pattern CPU_OR_THREAD = Pattern.compile("CPU\\d+|" + THREAD);
  // No one samples for thirty years, so a larger time counts from 1970.
  private static final long UNIX_TIMES_FROM_NS = 1_000_000_000_000_000_000L;

  private record Reading(String event, long timeNs) {}

  private final SampleText text;
  private final NodeNames names;
  private final FileSamples samples;
  private final Map<String, TreeMap<Long, Double>> sums = new LinkedHashMap<>();
  private final Set<Long> times = new TreeSet<>();
  private final Map<String, Integer> cpus = new HashMap<>();
  private final Map<Reading, BitSet> seen = new HashMap<>();

  PerfReader(SampleText text, NodeNames names, FileSamples samples) {
    this.text = text;
    this.names = names;
    this.samples = samples;
  }

  void read(SampleSource source, OptionalLong epochNs, List<String> notes) {
    for (List<String> row = text.nextRow(); !row.isEmpty(); row = text.nextRow()) {
      // The other rows are titles, a summary, or what the program wrote to the same stream.
      List<String> cells = row.stream().dropWhile(String::isEmpty).toList();
      if (SampleNumbers.isNumber(cells.get(0))) {
        readRow(cells);
      } else if (cells.get(0).startsWith("# started on") && !sums.isEmpty()) {
        throw text.fault("a second run of perf begins here.", "Keep only the base run's lines.");
      } else if (!cells.get(0).equals("summary") && cells.stream().anyMatch(sums::containsKey)) {
        throw text.numbers().notANumber(row.get(0), "the time");
      }
    }
    if (sums.isEmpty()) {
      throw unknownFormat();
    }
    String node = names.ofFile(text.file());
    samples.startTraceAt(traceStartNs(source.traceStartNs(), epochNs, notes));
    times.add(0L);
    for (long timeNs : times) {
      if (samples.wants(timeNs)) {
        sums.forEach(
            (event, values) ->
                samples.add(event, node, timeNs, values.getOrDefault(timeNs, Double.NaN)));
      }
    }
  }

  private void readRow(List<String> row) {
    String cpu = cell(row, 1);
    int at = valueColumn(cpu);
    boolean noCpus = at == 3 && cell(row, 2).equals("0");
    cpu = at == 1 ? "" : cpu;
    String value = cell(row, at++);
    if (text.delimiter() == ',' && value.matches("\\d+") && cell(row, at).matches("\\d\\d")) {
      // Under a locale with decimal commas, perf's own separator cuts the value in two.
      value += "." + cell(row, at++);
    }
    String event = event(row, at + 1);
    if (row.size() > at + 1 && value.isEmpty() && event.isEmpty()) {
      return; // A further metric of the event above.
    }
    if (event.isEmpty() || SampleNumbers.isNumber(event) || SampleNumbers.isNumber(cell(row, at))) {
      throw sums.isEmpty()
          ? unknownFormat()
          : text.fault("the row names no event, so it looks cut off.", "Remove the line.");
    }
    long timeNs = text.numbers().timeNs(row.get(0), 9, "the time");
    if (timeNs >= UNIX_TIMES_FROM_NS || timeNs <= 0) {
      throw unknownFormat();
    }
    times.add(timeNs);
    if (!noCpus) {
      double amount = isIdleThread(cpu, value, row) ? 0 : text.numbers().value(value, event);
      add(new Reading(event, timeNs), cpu, amount);
    }
  }

  /**
   * A thread that never ran in an interval is "not counted", for 100 % of no time. It did nothing.
   * If it ran while other events had the hardware counters, the percentage is 0.
   */
  private static boolean isIdleThread(String source, String value, List<String> row) {
    return THREAD.matcher(source).matches()
        && value.equalsIgnoreCase("<not counted>")
        && row.stream().skip(1).anyMatch(cell -> cell.matches("100([.,]0+)?"));
  }

  /** A group of CPUs is followed by their number. */
  private static int valueColumn(String secondCell) {
    if (CPU_GROUP.matcher(secondCell).matches()) {
      return 3;
    }
    return !isValue(secondCell) && CPU_OR_THREAD.matcher(secondCell).matches() ? 2 : 1;
  }

  private void add(Reading reading, String cpu, double amount) {
    // An event that stands in two groups is listed twice, and must count once.
    int cpuNumber = cpus.computeIfAbsent(cpu, name -> cpus.size());
    BitSet counted = seen.computeIfAbsent(reading, key -> new BitSet());
    if (!counted.get(cpuNumber)) {
      counted.set(cpuNumber);
      sums.computeIfAbsent(reading.event(), name -> new TreeMap<>())
          .merge(reading.timeNs(), amount, Double::sum);
    }
  }

  /** perf does not quote the commas in an event such as {@code cpu/event=0x3c,umask=0/}. */
  private static String event(List<String> row, int first) {
    StringBuilder event = new StringBuilder(cell(row, first));
    for (int at = first + 1; event.chars().filter(c -> c == '/').count() % 2 == 1; at++) {
      if (at >= row.size() || SampleNumbers.isNumber(row.get(at))) {
        break;
      }
      event.append(',').append(row.get(at));
    }
    return event.toString();
  }

  private long traceStartNs(@Nullable Long given, OptionalLong epochNs, List<String> notes) {
    if (given != null && given < UNIX_TIMES_FROM_NS) {
      return given;
    }
    Optional<LocalDateTime> started = startedOn();
    if (started.isEmpty() || (given == null && epochNs.isEmpty())) {
      throw new PrvfuseException(
              text.file(),
              (started.isEmpty()
                      ? "the file does not tell when perf started"
                      : "the trace does not tell its time of day")
                  + ", so the two clocks cannot be tied.",
              "Give the seconds from perf's start to the base run's: about 0 if perf launched it.")
          .mendedBy(Setting.SAMPLES_START);
    }
    ZoneId zone = ZoneId.systemDefault();
    long startNs =
        (given != null ? given : epochNs.getAsLong())
            - started.get().atZone(zone).toEpochSecond() * 1_000_000_000;
    notes.add(
        "The trace begins %s s after the start date of %s, read in the zone %s. That date has whole seconds only; giving the start in seconds is more exact."
            .formatted(MessageParts.seconds(startNs), text.file(), zone));
    return startNs;
  }

  private Optional<LocalDateTime> startedOn() {
    Matcher line = STARTED.matcher(String.join("\n", text.head()));
    DateTimeFormatter format = DateTimeFormatter.ofPattern("MMM d HH:mm:ss yyyy", Locale.US);
    try {
      return line.find()
          ? Optional.of(LocalDateTime.parse(line.group(1) + " " + line.group(2), format))
          : Optional.empty();
    } catch (DateTimeParseException notADate) {
      return Optional.empty();
    }
  }

  private PrvfuseException unknownFormat() {
    return new PrvfuseException(
        text.file(),
        "this is neither the output of `perf stat -I MS -x,` nor an LDMS store_csv file with its header.",
        "Give perf both options. For LDMS, keep the .HEADER file beside the rows.");
  }

  private static boolean isValue(String cell) {
    return SampleNumbers.isNumber(cell) || SampleNumbers.isMissing(cell);
  }

  private static String cell(List<String> row, int index) {
    return index < row.size() ? row.get(index) : "";
  }
}
