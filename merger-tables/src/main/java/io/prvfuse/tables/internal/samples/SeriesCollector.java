package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Series;
import io.prvfuse.api.ThreadId;
import io.prvfuse.tables.SampleKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers the readings of the trace and of all files, and turns them into series. */
public final class SeriesCollector {
  private final Run run;
  private final NodeNames names;
  private final Map<String, Map<String, NodeReadings>> byMetric = new LinkedHashMap<>();
  private final Set<String> ldmsMetrics = new LinkedHashSet<>();
  private final Set<ThreadId> samplers = new HashSet<>();
  private final List<String> notes = new ArrayList<>();

  public SeriesCollector(Run run, NodeNames names) {
    this.run = run;
    this.names = names;
  }

  public void addOwnSamples() {
    for (Series series : run.samples()) {
      if (series.thread().application() > 1) {
        samplers.add(series.thread());
      }
      NodeReadings readings = new NodeReadings();
      for (int sample = 0; sample < series.size(); sample++) {
        long value = series.value(sample);
        readings.add(
            series.timeNs(sample), value == BurstTable.MISSING ? Double.NaN : (double) value);
      }
      // Threads that read the same counter of a node saw the same events, so only one may count.
      nodesOf(series.name())
          .merge(
              run.node(series.thread()),
              readings.summedByTime(),
              (a, b) -> b.size() > a.size() ? b : a);
    }
  }

  /**
   * Reads the files. Some may lie outside the trace's time, as when LDMS rolls its files over. It
   * is an error if all of them do.
   */
  public void read(List<SampleSource> sources) {
    List<FileSamples> missing = new ArrayList<>();
    for (SampleSource source : sources) {
      FileSamples samples = read(source);
      if (samples.missesTrace()) {
        missing.add(samples);
      }
    }
    if (!missing.isEmpty()) {
      if (missing.size() == sources.size()) {
        throw missing.get(0).missFault();
      }
      List<String> files = missing.stream().map(samples -> samples.file().toString()).toList();
      notes.add("Outside the trace's time: " + MessageParts.some(files) + ".");
    }
  }

  private FileSamples read(SampleSource source) {
    Path file = source.file();
    FileSamples samples = new FileSamples(file, run.durationNs());
    boolean ldms;
    try (SampleText text = SampleText.open(file)) {
      ldms = LdmsReader.recognises(text);
      if (ldms) {
        new LdmsReader(text, names, samples).read(source, run.epochNs(), notes);
      } else {
        new PerfReader(text, names, samples).read(source, run.epochNs(), notes);
      }
    }
    samples.finish().forEach((metric, nodes) -> add(file, metric, nodes, ldms));
    return samples;
  }

  private void add(Path file, String metric, Map<String, NodeReadings> nodes, boolean ldms) {
    boolean clash = byMetric.containsKey(metric) && ldmsMetrics.contains(metric) != ldms;
    for (Map.Entry<String, NodeReadings> node : nodes.entrySet()) {
      NodeReadings earlier = nodesOf(metric).putIfAbsent(node.getKey(), node.getValue());
      if (clash || (earlier != null && !earlier.join(node.getValue()))) {
        throw new PrvfuseException(
            file,
            "another input already gives " + metric + " for " + node.getKey() + ".",
            "Give each series once, or rename it in one of the files.");
      }
    }
    if (ldms) {
      ldmsMetrics.add(metric);
    }
  }

  private Map<String, NodeReadings> nodesOf(String metric) {
    return byMetric.computeIfAbsent(metric, name -> new LinkedHashMap<>());
  }

  public List<SampledSeries> series(SampleKinds kinds) {
    kinds.refuseUnused(ldmsMetrics);
    List<SampledSeries> series = new ArrayList<>();
    Map<SampleKind, List<String>> assumed = new EnumMap<>(SampleKind.class);
    List<String> reset = new ArrayList<>();
    Set<String> bare = new LinkedHashSet<>(names.all());
    for (Map.Entry<String, Map<String, NodeReadings>> entry : byMetric.entrySet()) {
      String metric = entry.getKey();
      Collection<NodeReadings> readings = entry.getValue().values();
      Optional<SampleKind> known =
          ldmsMetrics.contains(metric) ? kinds.stated(metric) : Optional.of(SampleKind.DELTA);
      SampleKind kind = known.orElseGet(() -> SampleKinds.detect(metric, readings));
      if (known.isEmpty()) {
        assumed.computeIfAbsent(kind, k -> new ArrayList<>()).add(metric);
      }
      if (kind == SampleKind.CUMULATIVE && readings.stream().anyMatch(NodeReadings::hasReset)) {
        reset.add(metric);
      }
      Map<String, IntervalValues> byNode = new LinkedHashMap<>();
      entry.getValue().forEach((node, values) -> byNode.put(node, values.intervals(kind)));
      bare.removeAll(byNode.keySet());
      series.add(new SampledSeries(metric, kind == SampleKind.LEVEL, byNode));
    }
    noteAssumptions(assumed, reset);
    if (!series.isEmpty() && !bare.isEmpty()) {
      notes.add("There are no samples for " + MessageParts.some(bare) + "; those cells are empty.");
    }
    return series;
  }

  private void noteAssumptions(Map<SampleKind, List<String>> assumed, List<String> reset) {
    assumed.forEach(
        (kind, metrics) -> {
          String meaning =
              switch (kind) {
                case CUMULATIVE -> "cumulative (a growing total)";
                case DELTA -> "delta (the amount since the sample before)";
                case LEVEL -> "level (a state or a rate)";
              };
          // Every name, since a wrong guess gives wrong numbers.
          notes.add("Taken as " + meaning + ": " + String.join(", ", metrics) + ".");
        });
    if (!assumed.isEmpty()) {
      notes.add("If that is wrong, state the metric's kind: cumulative, delta or level.");
    }
    if (!reset.isEmpty()) {
      notes.add(
          "Reset to 0 on the way, which may lose part of an interval: "
              + MessageParts.some(reset)
              + ".");
    }
  }

  /** The threads of Extrae's sampling service, which is an application beside the program. */
  public Set<ThreadId> samplers() {
    return samplers;
  }

  public List<String> notes() {
    return notes;
  }
}
