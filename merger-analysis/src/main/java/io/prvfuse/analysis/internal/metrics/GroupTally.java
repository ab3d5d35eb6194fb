package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums the operands of a run's bursts by group, and notes how much of each counter is in tails. */
public final class GroupTally<K> {
  private final MetricCalculator calculator;
  private final Grouping<K> grouping;
  private final Map<K, OperandSums> groups = new LinkedHashMap<>();

  // The batches of one thread by the numbers of a burst's two sites, so that no text is hashed.
  private final Long2ObjectOpenHashMap<HeadBatch> bySites = new Long2ObjectOpenHashMap<>();
  private final List<String> counters;
  private final double[] inHeads;
  private final double[] inTails;
  private final OperandSums total;
  private long tailNs;
  private int ranks;
  private boolean hasBursts;
  private ThreadId lastThread = new ThreadId(0, 0, 0);

  private GroupTally(MetricCalculator calculator, Grouping<K> grouping) {
    this.calculator = calculator;
    this.grouping = grouping;
    total = new OperandSums(calculator);
    counters =
        calculator.operands().stream()
            .flatMap(list -> list.counters().stream())
            .distinct()
            .toList();
    inHeads = new double[counters.size()];
    inTails = new double[counters.size()];
  }

  /** Goes through the threads. A burst whose head is shorter than the limit is in no group. */
  public static <K> GroupTally<K> of(
      Run run,
      List<ThreadId> threads,
      long minDurationNs,
      MetricCalculator calculator,
      Grouping<K> grouping) {
    GroupTally<K> all = new GroupTally<>(calculator, grouping);
    Parallel.inOrder(
        threads.size(),
        run.workspace().threads(),
        thread -> {
          GroupTally<K> one = new GroupTally<>(calculator, grouping);
          BurstColumns bursts = BurstColumns.of(run, threads.get(thread));
          one.lastThread = bursts.thread();
          one.hasBursts = bursts.size() > 0;
          one.addGroups(run, bursts, minDurationNs);
          one.addCounters(run, bursts);
          return one;
        },
        all::add);
    return all;
  }

  public Grouping<K> grouping() {
    return grouping;
  }

  /** The groups, in the grouping's order. */
  public Map<K, MetricGroup> groups() {
    Map<K, MetricGroup> sorted = new LinkedHashMap<>();
    groups.entrySet().stream()
        .map(
            group ->
                Map.entry(
                    group.getKey(), group.getValue().toGroup(grouping.spansRanks() ? ranks : 0)))
        .sorted(grouping.order())
        .forEachOrdered(group -> sorted.put(group.getKey(), group.getValue()));
    return sorted;
  }

  public MetricGroup total() {
    return total.toGroup(ranks);
  }

  public long tailNs() {
    return tailNs;
  }

  /** For each operand that was counted in a tail, the percentage of its sum that lies in tails. */
  public Map<String, Double> tailPercents() {
    Map<String, Double> percents = new LinkedHashMap<>();
    for (int i = 0; i < counters.size(); i++) {
      if (inTails[i] > 0) {
        percents.put(counters.get(i), 100 * inTails[i] / (inHeads[i] + inTails[i]));
      }
    }
    return percents;
  }

  private void addGroups(Run run, BurstColumns bursts, long minDurationNs) {
    BurstOperands operands = new BurstOperands(calculator, run, bursts);
    PartCounts head = operands.newCounts();
    boolean byFunction = grouping.keyOfFunction("").isPresent();
    for (int burst = 0; burst < bursts.size(); burst++) {
      tailNs += bursts.usefulNs(burst, Part.TAIL);
      if (bursts.headEndNs(burst) - bursts.beginNs(burst) < minDurationNs) {
        continue;
      }
      head.read(burst, Part.HEAD);
      if (byFunction && ranInFunction(bursts, burst)) {
        addByFunction(head, operands);
      } else {
        batchOf(head, operands).add(head);
      }
      if (bursts.hasTail(burst)) {
        operands.read(burst, Part.TAIL);
        total.addTail(operands);
        batchOf(head, operands).group.addTail(operands);
      }
    }
    bySites.values().forEach(HeadBatch::flush);
    bySites.clear();
  }

  private void addByFunction(PartCounts head, BurstOperands operands) {
    operands.read(head, null);
    total.addHeads(1, head.usefulNs, operands);
    timeByFunction(head.bursts, head.burst)
        .forEach(
            (name, ns) -> {
              operands.read(head, name);
              OperandSums group =
                  name.isEmpty()
                      ? batchOf(head, operands).group
                      : sums(grouping.keyOfFunction(name).orElseThrow());
              group.addHeads(1, ns, operands);
            });
  }

  private HeadBatch batchOf(PartCounts head, BurstOperands operands) {
    int[] site = head.bursts.calls.site;
    long sites = (long) site[head.burst] << Integer.SIZE | site[head.burst + 1];
    HeadBatch batch = bySites.get(sites);
    if (batch == null) {
      batch = new HeadBatch(sums(grouping.key(head.bursts, head.burst)), total, operands);
      bySites.put(sites, batch);
    }
    return batch;
  }

  private static boolean ranInFunction(BurstColumns bursts, int burst) {
    for (int piece = bursts.firstPiece[burst]; piece < bursts.firstTailPiece[burst]; piece++) {
      if (bursts.pieces.isUseful(piece) && !bursts.pieces.function(piece).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** The head's useful time by function, where "" is none. */
  private static Map<String, Long> timeByFunction(BurstTable bursts, int burst) {
    Map<String, Long> ns = new LinkedHashMap<>();
    Pieces pieces = bursts.pieces();
    int end = bursts.endPiece(burst, Part.HEAD);
    for (int piece = bursts.firstPiece(burst, Part.HEAD); piece < end; piece++) {
      if (pieces.isUseful(piece)) {
        ns.merge(pieces.function(piece), pieces.usefulNs(piece), Long::sum);
      }
    }
    return ns;
  }

  private void addCounters(Run run, BurstColumns bursts) {
    for (int i = 0; i < counters.size(); i++) {
      int column = run.counterIndex(counters.get(i));
      for (int burst = 0; burst < bursts.size(); burst++) {
        inHeads[i] += (double) Math.max(0, bursts.count(column, burst, Part.HEAD));
        if (bursts.hasTail(burst)) {
          inTails[i] += (double) Math.max(0, bursts.count(column, burst, Part.TAIL));
        }
      }
    }
  }

  private OperandSums sums(K key) {
    return groups.computeIfAbsent(key, absent -> new OperandSums(calculator));
  }

  private void add(GroupTally<K> other) {
    ThreadId thread = other.lastThread;
    // A thread with no bursts, such as a sampler's, is no idle rank.
    if (!other.hasBursts) {
      return;
    }
    if (thread.application() != lastThread.application() || thread.task() != lastThread.task()) {
      ranks++;
      total.beginRank();
      groups.values().forEach(OperandSums::beginRank);
    }
    lastThread = thread;
    total.add(other.total);
    other.groups.forEach((key, sums) -> sums(key).add(sums));
    tailNs += other.tailNs;
    for (int i = 0; i < counters.size(); i++) {
      inHeads[i] += other.inHeads[i];
      inTails[i] += other.inTails[i];
    }
  }
}
