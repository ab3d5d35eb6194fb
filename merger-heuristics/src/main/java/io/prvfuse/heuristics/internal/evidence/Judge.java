package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.heads.Quantiles;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives each pair its status. It never pairs.
 *
 * <p>A pair whose counts agree is confirmed unless luck could explain it. A find brings its own
 * measure of luck, and must have no close rival. The structure's pairs are compared with decoys:
 * the same pairs, shifted within their site to the nearest heads whose own pairs missed. That is
 * done for each size of head apart, since one site often holds steady work beside work that varies.
 * Where nearly any head would agree, the counters say nothing, and the structure alone decides.
 */
public final class Judge {
  private static final int NONE = ThreadPairs.NONE;

  private final Evidence evidence;
  private final List<Scorer> byCounter;
  private final Assignment picks;
  private final Sides sides;
  private final Status[] statuses;
  private final float[] doubts;
  private final BitSet byLuck = new BitSet();

  /**
   * The verdicts, by the base's head.
   *
   * @param byCounts what the counts alone say
   * @param doubts the chance that a pair whose counts agree is wrong
   * @param byLuck the pairs for which that chance is too large
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Verdicts(Status[] byCounts, float[] doubts, BitSet byLuck) {
    public Status status(int a) {
      return byLuck.get(a) ? Status.UNCHECKED : byCounts[a];
    }
  }

  private Judge(Evidence evidence, Scorer scorer, Assignment picks) {
    this.evidence = evidence;
    byCounter = scorer.ofEachCounter();
    this.picks = picks;
    sides = evidence.sides;
    statuses = new Status[sides.base.size];
    doubts = new float[statuses.length];
  }

  public static Verdicts of(Evidence evidence, Scorer scorer, Assignment picks) {
    return new Judge(evidence, scorer, picks).judge();
  }

  private Verdicts judge() {
    BitSet sitesWithMisses = new BitSet();
    boolean overruled = 2 * picks.finds() > statuses.length;
    for (int a = 0; a < statuses.length; a++) {
      statuses[a] = picks.pair[a] == NONE ? Status.UNMATCHED : evidence.verdict(a, picks.pair[a]);
      if (statuses[a] == Status.UNMATCHED || statuses[a] == Status.DIFFERS) {
        sitesWithMisses.set(sides.siteOf(a).index());
      } else if (statuses[a] == Status.CONFIRMED && picks.isFind(a)) {
        doubts[a] = (float) (picks.luck(a) + picks.mixedUp(a));
        byLuck.set(a, picks.mixedUp(a) > Tuning.MOST_MIXED_UP);
      } else if (overruled && sides.siteOf(a).base().length < Tuning.FEWEST_SAMPLES) {
        // This site has no decoys, but the rest of the thread shows that the structure misleads.
        byLuck.set(a, statuses[a] == Status.CONFIRMED && !evidence.isClose(a, picks.pair[a]));
      }
    }
    if (!byCounter.isEmpty()) {
      sitesWithMisses.stream().mapToObj(sides.sites::get).forEach(this::judgeStructure);
    }
    return new Verdicts(statuses, doubts, byLuck);
  }

  private void judgeStructure(Sides.Members site) {
    long[] work = evidence.leading(sides.base);
    Int2ObjectOpenHashMap<IntArrayList> bySize = new Int2ObjectOpenHashMap<>();
    int spare = 0;
    for (int b : site.other()) {
      spare += picks.owner[b] == NONE ? 1 : 0;
    }
    for (int a : site.base()) {
      // A head with no pair is a miss only if the other run has one to spare, and not just fewer.
      if (picks.pair[a] == NONE ? spare-- > 0 : !picks.isFind(a)) {
        int size = (int) (Math.log(work[a] + 2.0) / Math.log(Tuning.ALIKE_FACTOR));
        bySize.computeIfAbsent(size, unseen -> new IntArrayList()).add(a);
      }
    }

    IntArrayList missed = new IntArrayList();
    for (int b : site.other()) {
      if (picks.owner[b] == NONE || evidence.isOtherWork(picks.owner[b], b)) {
        missed.add(b);
      }
    }
    if (!missed.isEmpty()) {
      int[] decoys = missed.toIntArray();
      bySize.values().forEach(heads -> judgeAgainstDecoys(heads.toIntArray(), decoys));
    }
  }

  private void judgeAgainstDecoys(int[] heads, int[] missed) {
    if (Arrays.stream(heads).noneMatch(a -> statuses[a] == Status.CONFIRMED)) {
      return;
    }
    int[] sample = Quantiles.sample(heads, Tuning.JUDGED_SAMPLE);
    // One counter can prove the place while another shows other work, and agrees only by luck.
    Scorer scorer = Collections.max(byCounter, Comparator.comparingLong(it -> misses(it, sample)));
    if (misses(scorer, sample) < Tuning.FEWEST_SAMPLES || isSteady(scorer.evidence, sample)) {
      return;
    }
    DoubleArrayList targets = new DoubleArrayList();
    DoubleArrayList decoys = new DoubleArrayList();
    for (int a : sample) {
      Scorer.OfHead head = scorer.ofHead(a);
      int b = picks.pair[a];
      addScore(targets, scorer.evidence, head, a, b);
      if (b != NONE) {
        int at = Arrays.binarySearch(missed, b);
        int from = Math.max(0, (at < 0 ? -at - 1 : at) - Tuning.DECOYS / 2);
        for (int k = from; k < Math.min(missed.length, from + Tuning.DECOYS); k++) {
          if (missed[k] != b) {
            addScore(decoys, scorer.evidence, head, a, missed[k]);
          }
        }
      }
    }
    double weight = (double) targets.size() / Math.max(1, decoys.size());
    FalseDiscoveryRate luck =
        FalseDiscoveryRate.of(targets, decoys, weight, Tuning.MOST_LUCK_OF_STRUCTURE);
    // A head outside the sample may score lower than all in it.
    boolean all =
        targets
            .doubleStream()
            .allMatch(s -> s == FalseDiscoveryRate.MISS || s >= luck.leastScore());
    for (int a : heads) {
      if (statuses[a] == Status.CONFIRMED) {
        boolean believed =
            (all && Double.isFinite(luck.leastScore()))
                || scorer.ofHead(a).ratio(sides.other.counts, picks.pair[a]) >= luck.leastScore();
        doubts[a] = believed ? (float) luck.rate() : 1;
        byLuck.set(a, !believed);
      }
    }
  }

  /** Whether the next head's pair would nearly always have done as well as a head's own. */
  private boolean isSteady(Evidence counter, int[] heads) {
    int[] paired = Arrays.stream(heads).filter(a -> picks.pair[a] != NONE).toArray();
    return IntStream.range(1, paired.length)
            .filter(k -> counter.isOtherWork(paired[k - 1], picks.pair[paired[k]]))
            .count()
        < Tuning.TELLING_DECOYS * (paired.length - 1);
  }

  /** A near miss is the right head doing a little more or less, and tells nothing of luck. */
  private void addScore(
      DoubleArrayList scores, Evidence counter, Scorer.OfHead head, int a, int b) {
    if (isMiss(counter, a, b)) {
      scores.add(FalseDiscoveryRate.MISS);
    } else if (counter.verdict(a, b) != Status.DIFFERS) {
      scores.add(head.ratio(sides.other.counts, b));
    }
  }

  private long misses(Scorer scorer, int[] heads) {
    return Arrays.stream(heads).filter(a -> isMiss(scorer.evidence, a, picks.pair[a])).count();
  }

  private static boolean isMiss(Evidence counter, int a, int b) {
    return b == NONE || counter.isOtherWork(a, b);
  }
}
