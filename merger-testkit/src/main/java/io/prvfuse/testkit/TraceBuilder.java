package io.prvfuse.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes a small MPI trace as Extrae would.
 *
 * <pre>{@code
 * TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_LD_INS");
 * trace.rank(1).call("MPI_Init").compute(1000, 5000, 700).call("MPI_Barrier", "solve");
 * Path prv = trace.write(folder.resolve("a.prv"));
 * }</pre>
 */
public final class TraceBuilder {
  private static final Map<String, Integer> PRESETS =
      Map.of(
          "PAPI_L1_DCM",
          0,
          "PAPI_L2_DCM",
          2,
          "PAPI_L3_TCM",
          8,
          "PAPI_TOT_INS",
          50,
          "PAPI_FP_INS",
          52,
          "PAPI_LD_INS",
          53,
          "PAPI_SR_INS",
          54,
          "PAPI_BR_INS",
          55,
          "PAPI_TOT_CYC",
          59,
          "PAPI_DP_OPS",
          104);

  private final List<String> counters;
  private final Map<Integer, RankBuilder> ranks = new TreeMap<>();
  private final List<String> callers = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();

  /** A record, and the time by which it is sorted. */
  record Line(long time, String text) {}

  /** A trace with these counters. Those that are not common presets get native numbers. */
  public TraceBuilder(String... counters) {
    this.counters = List.of(counters);
  }

  /** The builder of a task, counted from 1. */
  public RankBuilder rank(int task) {
    return ranks.computeIfAbsent(task, number -> new RankBuilder(this, number));
  }

  /** Writes the .prv with its .pcf and .row, and returns the path. */
  public Path write(Path prv) {
    List<String> nodes = ranks.values().stream().map(RankBuilder::nodeName).distinct().toList();
    List<Line> all = new ArrayList<>(lines);
    ranks.values().forEach(rank -> all.addAll(rank.messageLines(ranks)));
    all.sort(Comparator.comparingLong(Line::time));
    String tasks =
        ranks.values().stream()
            .map(rank -> "1:" + (nodes.indexOf(rank.nodeName()) + 1))
            .collect(Collectors.joining(","));
    long end = ranks.values().stream().mapToLong(RankBuilder::now).max().orElse(0);
    StringBuilder text = new StringBuilder("#Paraver (01/01/2026 at 00:00):" + end + "_ns:");
    text.append(nodes.size())
        .append(":1:")
        .append(ranks.size())
        .append('(')
        .append(tasks)
        .append(")\n");
    all.forEach(line -> text.append(line.text()).append('\n'));
    String stem = String.valueOf(prv.getFileName()).replaceFirst("\\.prv$", "");
    try {
      Files.writeString(prv, text);
      Files.writeString(prv.resolveSibling(stem + ".pcf"), labels());
      Files.writeString(
          prv.resolveSibling(stem + ".row"),
          "LEVEL NODE SIZE " + nodes.size() + "\n" + String.join("\n", nodes) + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return prv;
  }

  void add(long time, String text) {
    lines.add(new Line(time, text));
  }

  int counterCount() {
    return counters.size();
  }

  /** The events of a read. A negative value is left out. */
  String read(long[] values) {
    StringBuilder events = new StringBuilder();
    for (int i = 0; i < values.length; i++) {
      if (values[i] >= 0) {
        events.append(':').append(type(i)).append(':').append(values[i]);
      }
    }
    return events.toString();
  }

  String callerEvent(String caller) {
    if (caller.isEmpty()) {
      return "";
    }
    if (!callers.contains(caller)) {
      callers.add(caller);
    }
    return ":70000001:" + (callers.indexOf(caller) + 3);
  }

  private int type(int counter) {
    Integer preset = PRESETS.get(counters.get(counter));
    return preset == null ? 44000001 + counter : 42000000 + preset;
  }

  private String labels() {
    StringBuilder text = new StringBuilder("EVENT_TYPE\n");
    for (int i = 0; i < counters.size(); i++) {
      text.append("7  ")
          .append(type(i))
          .append(' ')
          .append(counters.get(i))
          .append(" [A counter]\n");
    }
    text.append("\nEVENT_TYPE\n0    70000001    Caller at level 1\nVALUES\n");
    for (int i = 0; i < callers.size(); i++) {
      text.append(i + 3).append(' ').append(callers.get(i)).append('\n');
    }
    return text.toString();
  }
}
