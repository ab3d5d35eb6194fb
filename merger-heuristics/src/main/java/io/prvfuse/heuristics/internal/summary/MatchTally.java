package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** How one run matched the base, on one thread or summed over several. */
public final class MatchTally {
  static final int STATUS_SLOTS = Status.values().length + 1;
  private static final double SLIGHT = 0.05;

  /** A balancer shifts a few percent. A run that moves more divides its work in another way. */
  private static final double MOST_BALANCED = 0.15;

  private static final int STAGES = Stage.values().length;

  /** The base's bursts by verdict code. */
  final Amounts byVerdict = new Amounts(STATUS_SLOTS);

  final Amounts baseByStage = new Amounts(STAGES);
  final Amounts runByStage = new Amounts(STAGES);
  final Divergences divergences = new Divergences();
  final Set<String> anchors = new LinkedHashSet<>();
  final Set<String> brokenAnchors = new LinkedHashSet<>();

  /** By counter, the compute time of the threads on which it is noisy. */
  final Map<String, Long> noisyNs = new TreeMap<>();

  /** By counter, the compute time in which it differs although the anchor agrees. */
  final Map<String, Long> objectedNs = new TreeMap<>();

  WorkBalance balance = new WorkBalance();
  Amount runTotal = Amount.ZERO;
  long pairsAcrossParts;

  /** The base's anchor, summed over the pairs that differ and over the other pairs. */
  private double differingWork;

  private double otherPairsWork;

  /** By how much the anchors of the pairs that differ lie apart. */
  private double difference;

  private double doubtfulNs;

  /** Counts one thread, whose heads have these compute times. */
  static MatchTally of(
      Run baseRun,
      BurstColumns base,
      long[] computeNs,
      PairedThread paired,
      MatchedRun run,
      MergeSettings settings) {
    MatchTally tally = new MatchTally();
    ThreadPairs pairs = paired.pairs;
    tally.runTotal = Amounts.of(paired.sameThread());
    tally.anchors.addAll(pairs.findings.checking());
    tally.brokenAnchors.addAll(pairs.findings.broken());
    pairs.findings.noisy().forEach(name -> tally.noisyNs.put(name, Arrays.stream(computeNs).sum()));
    tally.objectedNs.putAll(pairs.findings.objectedNs());
    tally.doubtfulNs = pairs.findings.doubtfulNs();
    if (!pairs.anchor.isEmpty()) {
      tally.balance =
          WorkBalance.of(
              base,
              baseRun.counterIndex(pairs.anchor),
              paired,
              run.other.run().counterIndex(pairs.anchor),
              baseRun.durationNs());
    }
    paired.forEachSource(
        (source, bursts) ->
            tally.addPairs(
                computeNs,
                source,
                bursts,
                pairs,
                run.rules(settings, base, source, pairs),
                settings.ranks()));
    for (int burst = 0; burst < base.size; burst++) {
      boolean isPaired = pairs.isPaired(burst);
      if (!isPaired || pairs.verdict[burst] == PairRules.DIFFERS) {
        tally.divergences.add(base, burst, isPaired, computeNs[burst]);
      }
    }
    return tally;
  }

  long heldBytes() {
    return 2_000 + 200L * divergences.size();
  }

  /** Adds a later thread's tally, which must not be used again. */
  void addAll(MatchTally more) {

    byVerdict.addAll(more.byVerdict);
    baseByStage.addAll(more.baseByStage);
    runByStage.addAll(more.runByStage);
    divergences.addAll(more.divergences);
    anchors.addAll(more.anchors);
    brokenAnchors.addAll(more.brokenAnchors);
    more.noisyNs.forEach((counter, ns) -> noisyNs.merge(counter, ns, Long::sum));
    more.objectedNs.forEach((counter, ns) -> objectedNs.merge(counter, ns, Long::sum));
    balance.addAll(more.balance);
    doubtfulNs += more.doubtfulNs;
    runTotal = runTotal.plus(more.runTotal);
    pairsAcrossParts += more.pairsAcrossParts;
    differingWork += more.differingWork;
    difference += more.difference;
    otherPairsWork += more.otherPairsWork;
  }

  /** The percentage of the confirmed compute time whose pairs are expected to be wrong. */
  double expectedWrongPercent() {
    long confirmedNs = byVerdict.get(PairRules.CONFIRMED).computeNs();
    return confirmedNs == 0 ? 0 : Math.min(100, 100 * doubtfulNs / (double) confirmedNs);
  }

  double differencePercent() {
    return differingWork == 0 ? 0 : 100 * difference / differingWork;
  }

  /** The percentage of the paired compute time that differs. */
  double differingPercent() {
    return byVerdict.get(PairRules.DIFFERS).percentOfTime(byVerdict.total());
  }

  /** Whether the pairs differ because a load balancer moved some work between the threads. */
  boolean isRebalanced() {
    double moved = balance.movedShare();
    return moved > 0 && moved <= MOST_BALANCED;
  }

  /**
   * Whether the run did other work than the base. The anchor must show this too: judged by time
   * alone, a few long bursts that sleep, write a file or differ slightly would condemn the run.
   */
  boolean doesOtherWork() {
    return 2 * byVerdict.get(PairRules.DIFFERS).computeNs() > byVerdict.total().computeNs()
        && !isRebalanced()
        && differingWork >= otherPairsWork
        && (difference > SLIGHT * differingWork
            || byVerdict.get(PairRules.DIFFERS).bursts() > SLIGHT * byVerdict.total().bursts());
  }

  private void addPairs(
      long[] computeNs,
      BurstColumns source,
      IntArrayList bursts,
      ThreadPairs pairs,
      PairRules rules,
      RankRange ranks) {
    boolean inPart = ranks.contains(source.thread());
    long[] sourceNs = ThreadColumns.computeNs(source);
    for (int i = 0; i < bursts.size(); i++) {
      int burst = bursts.getInt(i);
      byVerdict.addBurst(pairs.verdict[burst], computeNs[burst]);
      baseByStage.addBurst(pairs.stage[burst], computeNs[burst]);
      if (pairs.verdict[burst] == PairRules.DIFFERS) {
        differingWork += (double) rules.baseWork(burst);
        difference += (double) rules.workDifference(burst);
      } else {
        otherPairsWork += (double) rules.baseWork(burst);
      }
      if (inPart) {
        runByStage.addBurst(pairs.stage[burst], sourceNs[pairs.sourceBurst[burst]]);
      } else {
        pairsAcrossParts++;
      }
    }
  }
}
