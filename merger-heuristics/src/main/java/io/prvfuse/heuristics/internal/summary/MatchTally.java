package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Part;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.fuse.PairRules;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.LinkedHashSet;
import java.util.Set;

/** How one run matched the base, on one thread or summed over several. */
public final class MatchTally {
  static final int STATUS_SLOTS = Status.values().length + 1;
  private static final double SLIGHT = 0.05;
  private static final int STAGES = Stage.values().length;

  /** The base's bursts by status. */
  StatusTally byStatus = new StatusTally();

  /** The base's bursts by verdict code. */
  final Amounts byVerdict = new Amounts(STATUS_SLOTS);

  final Amounts baseByStage = new Amounts(STAGES);
  final Amounts runByStage = new Amounts(STAGES);
  final Divergences divergences = new Divergences();
  final Set<String> anchors = new LinkedHashSet<>();
  final Set<String> brokenAnchors = new LinkedHashSet<>();
  public Amount runTotal = Amount.ZERO;
  long pairsAcrossParts;

  /** The base's anchor, summed over the pairs that differ and over the other pairs. */
  private double differingWork;

  private double otherPairsWork;

  /** By how much the anchors of the pairs that differ lie apart. */
  private double difference;

  /** Counts one thread. */
  public static MatchTally of(
      BurstColumns base, PairedThread paired, MatchedRun run, RankRange ranks) {
    MatchTally tally = new MatchTally();
    ThreadPairs pairs = paired.pairs;
    tally.runTotal = Amounts.of(paired.sameThread);
    if (!pairs.anchor.isEmpty()) {
      tally.anchors.add(pairs.anchor);
    }
    if (!pairs.brokenAnchor.isEmpty()) {
      tally.brokenAnchors.add(pairs.brokenAnchor);
    }
    paired.forEachSource(
        (source, bursts) ->
            tally.addPairs(base, source, bursts, pairs, run.rules(base, source, pairs), ranks));
    for (int burst = 0; burst < base.size; burst++) {
      boolean isPaired = pairs.isPaired(burst);
      if (!isPaired || pairs.verdict[burst] == PairRules.DIFFERS) {
        long computeNs = base.usefulNs(burst, Part.HEAD);
        tally.divergences.add(base, burst, isPaired, computeNs);
        if (!isPaired) {
          tally.byStatus.addUnpaired(computeNs);
        }
      }
    }
    return tally;
  }

  /** Adds a later thread's tally, which must not be used again. */
  public void addAll(MatchTally more) {
    byStatus.addAll(more.byStatus);
    byVerdict.addAll(more.byVerdict);
    baseByStage.addAll(more.baseByStage);
    runByStage.addAll(more.runByStage);
    divergences.addAll(more.divergences);
    anchors.addAll(more.anchors);
    brokenAnchors.addAll(more.brokenAnchors);
    runTotal = runTotal.plus(more.runTotal);
    pairsAcrossParts += more.pairsAcrossParts;
    differingWork += more.differingWork;
    difference += more.difference;
    otherPairsWork += more.otherPairsWork;
  }

  /**
   * Whether the run did other work than the base. The anchor must show this too: judged by time
   * alone, a few long bursts that sleep, write a file or differ slightly would condemn the run.
   */
  boolean doesOtherWork() {
    return 2 * byVerdict.get(PairRules.DIFFERS).computeNs() > byVerdict.total().computeNs()
        && differingWork >= otherPairsWork
        && (difference > SLIGHT * differingWork
            || byVerdict.get(PairRules.DIFFERS).bursts() > SLIGHT * byVerdict.total().bursts());
  }

  private void addPairs(
      BurstColumns base,
      BurstColumns source,
      IntArrayList bursts,
      ThreadPairs pairs,
      PairRules rules,
      RankRange ranks) {
    boolean inPart = ranks.contains(source.thread());
    for (int i = 0; i < bursts.size(); i++) {
      int burst = bursts.getInt(i);
      long computeNs = base.usefulNs(burst, Part.HEAD);
      byStatus.addPaired(rules.head(burst), !rules.isEmpty(burst), computeNs);
      byVerdict.addBurst(pairs.verdict[burst], computeNs);
      baseByStage.addBurst(pairs.stage[burst], computeNs);
      if (pairs.verdict[burst] == PairRules.DIFFERS) {
        differingWork += (double) rules.baseWork(burst);
        difference +=
            pairs.score[burst] > 0 ? rules.baseWork(burst) * (double) pairs.score[burst] : 0;
      } else {
        otherPairsWork += (double) rules.baseWork(burst);
      }
      if (inPart) {
        runByStage.addBurst(
            pairs.stage[burst], source.usefulNs(pairs.sourceBurst[burst], Part.HEAD));
      } else {
        pairsAcrossParts++;
      }
    }
  }
}
