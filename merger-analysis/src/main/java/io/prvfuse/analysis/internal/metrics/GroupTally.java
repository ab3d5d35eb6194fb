package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.internal.bursts.BurstFilter;
import io.prvfuse.analysis.internal.bursts.PartCounts;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Run;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums the operands of a run's bursts by group, and notes how much of each counter is in tails. */
public final class GroupTally<K> {
  private static final int BYTES_PER_OPERAND_LIST = 250;

  private final MetricCalculator calculator;
  private final Grouping<K> grouping;
  private final Map<K, OperandSums> groups = new LinkedHashMap<>();

  // The groups of one thread by the grouping's ids, so that no text is hashed.
  private final Long2ObjectOpenHashMap<Numbered> byId = new Long2ObjectOpenHashMap<>();
  private final List<String> counters;
  private final double[] inHeads;
  private final double[] inTails;
  private final OperandSums total;
  private long tailNs;
  // A thread with no bursts, such as a sampler's, does not count as idle.
  private int busyThreads;

  private record Numbered(OperandSums sums, int number) {}

  /** A tally of no threads yet. */
  public GroupTally(MetricCalculator calculator, Grouping<K> grouping) {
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

  /** A tally like this one, of one thread alone. It may be asked for from several threads. */
  public GroupTally<K> ofThread(Run run, BurstColumns bursts, BurstFilter filter) {
    GroupTally<K> one = new GroupTally<>(calculator, grouping);
    BurstOperands operands = new BurstOperands(calculator, run, bursts);
    HeadBatches batches = new HeadBatches(bursts, operands, one.total);
    one.addGroups(bursts, filter, operands, batches);
    for (int i = 0; i < counters.size(); i++) {
      int counter = run.counterIndex(counters.get(i));
      one.addCounter(i, bursts, counter, batches.column(counter), filter.window());
    }
    return one;
  }

  /** About how much memory it takes. */
  public long bytes() {
    return (groups.size() + 1L) * (calculator.operands().size() + 1) * BYTES_PER_OPERAND_LIST;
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
                    group.getKey(),
                    group.getValue().toGroup(grouping.spansRanks() ? busyThreads : 0)))
        .sorted(grouping.order())
        .forEachOrdered(group -> sorted.put(group.getKey(), group.getValue()));
    return sorted;
  }

  public MetricGroup total() {
    return total.toGroup(busyThreads);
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

  private void addGroups(
      BurstColumns bursts, BurstFilter filter, BurstOperands operands, HeadBatches batches) {
    PartCounts head = operands.newCounts();
    Grouping.OnThread<K> keys = grouping.onThread(bursts);
    boolean byFunction = grouping.keyOfFunction("").isPresent();
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (filter.window().contains(bursts, burst)) {
        busyThreads = 1;
        tailNs += bursts.usefulNs(burst, Part.TAIL);
      }
      if (!filter.keeps(bursts, burst)) {
        continue;
      }

      total.ranDuring(bursts, burst);
      if (byFunction && ranInFunction(bursts, burst)) {
        head.read(burst, Part.HEAD);
        addByFunction(keys, head, operands);
      } else {
        Numbered group = groupOf(keys, burst);
        batches.add(burst, group.sums, group.number);
      }
      if (bursts.hasTail(burst)) {
        operands.read(burst, Part.TAIL);
        total.addTail(operands);
        groupOf(keys, burst).sums.addTail(operands);
      }
    }

    batches.flush();
    byId.clear();
  }

  private void addByFunction(Grouping.OnThread<K> keys, PartCounts head, BurstOperands operands) {
    operands.read(head, null);
    total.addHeads(1, head.usefulNs, operands);
    timeByFunction(head.bursts, head.burst)
        .forEach(
            (name, ns) -> {
              operands.read(head, name);
              OperandSums group =
                  name.isEmpty()
                      ? groupOf(keys, head.burst).sums
                      : sums(grouping.keyOfFunction(name).orElseThrow());
              group.addHeads(1, ns, operands);
              group.ranDuring(head.bursts, head.burst);
            });
  }

  private Numbered groupOf(Grouping.OnThread<K> keys, int burst) {
    long id = keys.id().applyAsLong(burst);
    Numbered group = byId.get(id);
    if (group == null) {
      group = new Numbered(sums(keys.key().apply(burst)), byId.size());
      byId.put(id, group);
    }
    return group;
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

  private void addCounter(
      int index, BurstColumns bursts, int counter, long[] heads, TimeWindow window) {
    double ofHeads = 0;
    for (int burst = 0; burst < heads.length; burst++) {
      if (window.contains(bursts, burst)) {
        ofHeads += (double) Math.max(0, heads[burst]);
        if (bursts.hasTail(burst)) {
          inTails[index] += (double) Math.max(0, bursts.count(counter, burst, Part.TAIL));
        }
      }
    }
    inHeads[index] = ofHeads;
  }

  private OperandSums sums(K key) {
    return groups.computeIfAbsent(key, absent -> new OperandSums(calculator));
  }

  /** Adds one of {@link #ofThread}. */
  public void add(GroupTally<K> other) {
    busyThreads += other.busyThreads;

    total.add(other.total);
    other.groups.forEach((key, sums) -> sums(key).add(sums));
    tailNs += other.tailNs;
    for (int i = 0; i < counters.size(); i++) {
      inHeads[i] += other.inHeads[i];
      inTails[i] += other.inTails[i];
    }
  }
}
