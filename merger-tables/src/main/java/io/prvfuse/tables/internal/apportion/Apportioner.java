package io.prvfuse.tables.internal.apportion;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.tables.internal.samples.IntervalValues;
import io.prvfuse.tables.internal.samples.SampledSeries;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Shares each interval's amount among the bursts of its node, in proportion to their useful time.
 */
public final class Apportioner {
  /** One series on one node. */
  private static final class Rates {
    final SamplingGrid timeline;
    final double[] perUsefulNs;

    Rates(SamplingGrid timeline, DoubleArrayList values) {
      this.timeline = timeline;
      perUsefulNs = values.toDoubleArray();
    }
  }

  private final Run run;
  private final Set<ThreadId> samplers;
  private final List<SampledSeries> series;
  private final List<Map<String, Rates>> rates = new ArrayList<>();
  private final Map<String, Map<LongArrayList, SamplingGrid>> timelines = new HashMap<>();
  private final double[] sampled;
  private final double[] idle;
  private long traceEndNs;

  public Apportioner(Run run, List<SampledSeries> series, Set<ThreadId> samplers) {
    this.run = run;
    this.samplers = samplers;
    this.series = series;
    sampled = new double[series.size()];
    idle = new double[series.size()];
    for (SampledSeries one : series) {
      Map<String, Rates> byNode = new LinkedHashMap<>();
      one.byNode()
          .forEach((node, at) -> byNode.put(node, new Rates(timeline(node, at), at.values())));
      rates.add(byNode);
    }
    weighBursts();
    for (int index = 0; index < series.size(); index++) {
      if (!series.get(index).level()) {
        for (Rates node : rates.get(index).values()) {
          divideByUsefulTime(index, node);
        }
      }
    }
  }

  private SamplingGrid timeline(String node, IntervalValues intervals) {
    return timelines
        .computeIfAbsent(node, name -> new HashMap<>())
        .computeIfAbsent(intervals.edgesNs(), SamplingGrid::new);
  }

  /** The working threads on nodes that have samples. */
  List<ThreadId> threads() {
    return run.threads().stream()
        .filter(thread -> timelines.containsKey(run.node(thread)) && !samplers.contains(thread))
        .toList();
  }

  private void weighBursts() {
    traceEndNs = run.durationNs();
    List<ThreadId> threads = threads();
    // Sums are taken in thread order, so that their rounding is the same with any number of
    // workers.
    Parallel.inOrder(
        threads.size(), run.workspace().threads(), i -> weigh(threads.get(i)), Runnable::run);
  }

  private Runnable weigh(ThreadId thread) {
    BurstTable bursts = run.bursts(thread);
    long endNs = bursts.size() == 0 ? 0 : bursts.endNs(bursts.size() - 1);
    Map<SamplingGrid, double[]> weights = new HashMap<>();
    for (SamplingGrid timeline : timelines.getOrDefault(run.node(thread), Map.of()).values()) {
      weights.put(timeline, timeline.weigh(bursts));
    }
    return () -> {
      weights.forEach(SamplingGrid::add);
      traceEndNs = Math.max(traceEndNs, endNs);
    };
  }

  /** Turns amounts into rates, and keeps their sums. */
  private void divideByUsefulTime(int index, Rates node) {
    for (int at = 0; at < node.perUsefulNs.length; at++) {
      if (!Double.isNaN(node.perUsefulNs[at])) {
        double amount = node.perUsefulNs[at] * node.timeline.inside(at, traceEndNs);
        double usefulNs = node.timeline.usefulNs(at);
        node.perUsefulNs[at] = usefulNs == 0 ? 0 : amount / usefulNs;
        sampled[index] += amount;
        idle[index] += usefulNs == 0 ? amount : 0;
      }
    }
  }

  List<SampledSeries> series() {
    return series;
  }

  /** A series' amount during the trace, over all nodes. */
  double sampled(int index) {
    return sampled[index];
  }

  /** The part of {@link #sampled} from intervals in which no burst ran on the node. */
  double idle(int index) {
    return idle[index];
  }

  public List<Column> columns() {
    return series.stream().map(SampledSeries::column).toList();
  }

  /** A series' value for one row, or NaN. */
  double cell(int index, String node, BurstTable bursts, int burst, Part part) {
    Rates here = rates.get(index).get(node);
    if (here == null) {
      return Double.NaN;
    }
    double sum = here.timeline.integrate(here.perUsefulNs, bursts, burst, part);
    return series.get(index).level() ? sum / (double) bursts.usefulNs(burst, part) : sum;
  }

  public BurstExtras.Filler filler(BurstTable bursts) {
    String node = run.node(bursts.thread());
    boolean sampler = samplers.contains(bursts.thread());
    return (burst, part, sink) -> {
      for (int index = 0; index < series.size(); index++) {
        sink.decimal(sampler ? Double.NaN : cell(index, node, bursts, burst, part));
      }
    };
  }
}
