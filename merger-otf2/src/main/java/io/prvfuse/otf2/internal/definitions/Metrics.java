package io.prvfuse.otf2.internal.definitions;

import io.prvfuse.api.Counter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Says which of an archive's metrics are counters, and which are the marks of a merge. If several
 * metrics have one name, the one that is defined last counts on the threads that record it. A merge
 * can thus mend a counter and leave its base's events as they are.
 */
public final class Metrics {
  /** The name of a run's status metric, before the run's number. */
  public static final String STATUS = "status@";

  /** The name of a counter's origin metric, before the counter's name. */
  public static final String ORIGIN = "origin of ";

  /** OTF2's type for the counters of PAPI. */
  public static final int PAPI = 1;

  /** OTF2's type for the counters of perf, and for much else. */
  public static final int OTHER = 0;

  // The low half of a mode says what a value is, and the high half for which time it holds.
  private static final int ACCUMULATED = 0;
  private static final int RELATIVE = 2;
  private static final int SINCE_START = 0;
  private static final int SINCE_LAST = 2;
  private static final int UNTIL_NEXT = 3;
  private static final int ASYNCHRONOUS = 2;

  /** What a metric's values are. */
  public enum Meaning {
    /** What a counter has counted so far. */
    TOTAL,
    /** What it has counted since its last value. */
    SINCE_LAST,
    /** What it will count until its next value. */
    UNTIL_NEXT,
    /** The status code of a run. */
    STATUS,
    /** The origin of a counter. */
    ORIGIN,
    /** Nothing that a burst has. */
    NONE
  }

  /**
   * One metric.
   *
   * @param subject an index into the counters, or for a status into the merge's status runs
   * @param scale what a value is to be multiplied by
   */
  public record Metric(int id, Meaning meaning, int subject, double scale) {}

  /**
   * The metrics that one event gives.
   *
   * @param synchronous whether they belong to the next entry or exit, whatever their time
   * @param addedByMerge whether prvfuse wrote them, and not the tracer
   */
  public record Layout(List<Metric> metrics, boolean synchronous, boolean addedByMerge) {
    /** The layout of an event that says nothing of its thread. */
    public static final Layout NONE = new Layout(List.of(), false, false);
  }

  private final Definitions definitions;
  private final List<Integer> statusRuns;
  private final List<Counter> counters = new ArrayList<>();
  private final Map<String, Integer> indexOfCounter = new HashMap<>();
  private final Map<Integer, Layout> layouts = new HashMap<>();

  /** Sorts the metrics of an archive. Only a merge has runs with a status. */
  public Metrics(Definitions definitions, List<Integer> statusRuns) {
    this.definitions = definitions;
    this.statusRuns = statusRuns;
    definitions.classes.forEach((id, metrics) -> layouts.put(id, layoutOf(metrics)));
  }

  /** The counters, in the order of their classes. */
  public List<Counter> counters() {
    return List.copyOf(counters);
  }

  /** The layout of the events of a metric class or instance, by its global id. */
  public Layout layout(int id) {
    if (id < 0 || id >= definitions.freeMetricId()) {
      throw definitions.damaged("metric " + id + " is used but not defined");
    }
    return layouts.getOrDefault(definitions.classOfInstance.getOrDefault(id, id), Layout.NONE);
  }

  private Layout layoutOf(Definitions.MetricClass metricClass) {
    List<Metric> metrics = metricClass.members().intStream().mapToObj(this::metric).toList();
    return metrics.stream().allMatch(metric -> metric.meaning() == Meaning.NONE)
        ? Layout.NONE
        : new Layout(
            metrics,
            metricClass.occurrence() != ASYNCHRONOUS,
            metrics.stream()
                .anyMatch(
                    metric ->
                        metric.meaning() == Meaning.STATUS || metric.meaning() == Meaning.ORIGIN));
  }

  private Metric metric(int id) {
    Definitions.Member member = definitions.required(definitions.members, id, "metric member");
    String name = definitions.string(member.name());
    for (int run = 0; name.startsWith(STATUS) && run < statusRuns.size(); run++) {
      if (name.equals(STATUS + statusRuns.get(run))) {
        return new Metric(id, Meaning.STATUS, run, 1);
      }
    }
    if (name.startsWith(ORIGIN) && !statusRuns.isEmpty()) {
      Integer counter = indexOfCounter.get(name.substring(ORIGIN.length()));
      if (counter != null) {
        return new Metric(id, Meaning.ORIGIN, counter, 1);
      }
    }
    if (!isCounter(member, name)) {
      return new Metric(id, Meaning.NONE, 0, 1);
    }
    if (indexOfCounter.putIfAbsent(name, counters.size()) == null) {
      // PAPI ends each description with the native events, or else with empty brackets.
      String description = definitions.string(member.description()).replace("[  ]", "").strip();
      counters.add(new Counter(name, description));
    }
    int counter = Objects.requireNonNull(indexOfCounter.get(name));
    return new Metric(id, meaningOf(member.mode()), counter, member.scale());
  }

  /** Of the type OTHER, a level such as the memory in use is no counter, but a sum is one. */
  private static boolean isCounter(Definitions.Member member, String name) {
    boolean addsUp = (member.mode() & 0xf) == ACCUMULATED || (member.mode() & 0xf) == RELATIVE;
    return !name.isEmpty() && (member.type() == PAPI || (member.type() == OTHER && addsUp));
  }

  private static Meaning meaningOf(int mode) {
    return switch (mode >> 4) {
      case SINCE_START -> Meaning.TOTAL;
      case SINCE_LAST -> Meaning.SINCE_LAST;
      case UNTIL_NEXT -> Meaning.UNTIL_NEXT;
      default -> (mode & 0xf) == RELATIVE ? Meaning.SINCE_LAST : Meaning.TOTAL;
    };
  }
}
