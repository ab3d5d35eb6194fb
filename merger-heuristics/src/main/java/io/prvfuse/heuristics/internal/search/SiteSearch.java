package io.prvfuse.heuristics.internal.search;

import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.PairScorer;
import io.prvfuse.heuristics.internal.evidence.Quantiles;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the twins of one site's unsettled bursts among the other run's free bursts of that
 * site, near where their order puts them.
 *
 * <p>A pilot on a few bursts chooses the window: how far the order is shifted, how widely it is
 * shuffled, and whether it is shuffled only between two collectives. The search then scores that
 * bounded window for each burst, so its time is linear.
 */
final class SiteSearch {
  private static final int NONE = ThreadPairs.NONE;

  private final Evidence evidence;
  private final PairScorer scorer;
  private final Candidates wanted;
  private final Candidates offered;
  private final int[] expected;
  private final long[] wantedAnchors;
  private final long[] offeredAnchors;
  private final BitSet taken = new BitSet();

  // What the last scan of a window found.
  private int best;
  private double bestScore;
  private double rivalScore;
  private int scanned;

  /** Hears of each burst that was found. */
  interface Finds {
    /**
     * Takes a pair, as indexes into the two lists.
     *
     * @param unrivalled whether no other pairing of either burst is nearly as good
     * @param doubt the chance that the pair is wrong
     */
    void add(int wanted, int offered, boolean unrivalled, double doubt);
  }

  private record Window(int shift, int radius, boolean withinRegion) {
    boolean admits(Candidates wanted, int burst, Candidates list, int candidate) {
      return !withinRegion || list.regions[candidate] == wanted.regions[burst];
    }

    /** The weight falls evenly from 3 at the centre to 1 at the edge. */
    double weight(int offset) {
      return 3 - 2.0 * Math.abs(offset) / radius;
    }

    /** The sum of the weights from one offset to before another. */
    double weights(int from, int end) {
      return 3.0 * (end - from) - 2.0 * (distances(end - 1) - distances(from - 1)) / radius;
    }

    /** The sum of the offsets' magnitudes up to one of them, less a constant. */
    private static double distances(int offset) {
      return (offset < 0 ? -0.5 : 0.5) * offset * (offset + 1.0);
    }
  }

  /** Takes both lists, and for each wanted burst the index in the offered ones to look around. */
  SiteSearch(Evidence evidence, Candidates wanted, Candidates offered, int[] expected) {
    this.evidence = evidence;
    this.wanted = wanted;
    this.offered = offered;
    this.expected = expected;
    scorer = new PairScorer(evidence, wanted.counts, wanted.sizes);
    wantedAnchors = evidence.anchors(wanted.counts, wanted.size());
    offeredAnchors = evidence.anchors(offered.counts, offered.size());
  }

  /** Searches, and reports the finds that luck does not explain. They are one to one. */
  void run(Finds finds) {
    Window window = chooseWindow();
    if (window != null) {
      int[] all = IntStream.range(0, wanted.size()).toArray();
      ChanceAgreement chance = chance(all, window);
      // Once the clear finds have taken their bursts, most of the others have lost their rivals.
      assign(assign(all, window, chance, finds, false), window, chance, finds, true);
    }
  }

  /** The narrowest window in which the pilot finds nearly as much as in any. */
  private @Nullable Window chooseWindow() {
    int[] pilot = Quantiles.sample(wanted.size(), Tuning.PILOT);
    int shift = Tuning.SHIFTED_ORDER ? commonestShift(pilot) : 0;
    Window chosen = null;
    double most = 0;
    for (int radius = 1; radius <= Tuning.WIDEST_SEARCH; radius *= Tuning.WIDENING) {
      for (Window window :
          Stream.of(
                  new Window(0, radius, false),
                  new Window(shift, radius, false),
                  new Window(0, radius, Tuning.WITHIN_REGION))
              .distinct()
              .toList()) {
        double promise = chance(pilot, window).promise;
        if (promise > Tuning.WORTH_WIDENING * most) {
          most = promise;
          chosen = window;
        }
      }
      if (radius >= offered.size() || Tuning.WORTH_WIDENING * most >= pilot.length) {
        break;
      }
    }
    return chosen;
  }

  /** Where the best candidates of all lie densest, as in traces that were cut at other times. */
  private int commonestShift(int[] pilot) {
    int[] distances = new int[pilot.length];
    for (int i = 0; i < pilot.length; i++) {
      double highest = 0;
      long anchor = wantedAnchors[pilot[i]];
      long reach = evidence.reach(anchor);
      for (int candidate = 0; candidate < offered.size(); candidate++) {
        double score =
            Math.abs(offeredAnchors[candidate] - anchor) > reach
                ? 0
                : scorer.score(pilot[i], offered.counts, offered.sizes, candidate);
        if (score > highest) {
          highest = score;
          distances[i] = candidate - expected[pilot[i]];
        }
      }
    }
    IntArrays.quickSort(distances);
    int span = Math.max(1, pilot.length / Tuning.WIDENING);
    int densest = 0;
    for (int i = 1; i + span < distances.length; i++) {
      if (distances[i + span] - distances[i] < distances[densest + span] - distances[densest]) {
        densest = i;
      }
    }
    return distances.length > span ? distances[densest + span / 2] : 0;
  }

  private ChanceAgreement chance(int[] bursts, Window window) {
    double[] scores = new double[bursts.length];
    double[] decoys = new double[bursts.length];
    double candidates = 0;
    double decoyCandidates = 0;
    for (int i = 0; i < bursts.length; i++) {
      scan(bursts[i], window, false);
      scores[i] = bestScore;
      candidates += scanned;
      scan(bursts[i], window, true);
      decoys[i] = bestScore;
      decoyCandidates += scanned;
    }
    return new ChanceAgreement(
        scores, decoys, Math.max(1, candidates / Math.max(1, decoyCandidates)));
  }

  /** Assigns best first, and returns the bursts that had a believable find but did not get it. */
  private int[] assign(
      int[] bursts, Window window, ChanceAgreement chance, Finds finds, boolean lastRound) {
    int[] choice = new int[bursts.length];
    double[] score = new double[bursts.length];
    double[] rival = new double[bursts.length];
    for (int i = 0; i < bursts.length; i++) {
      scan(bursts[i], window, false);
      choice[i] = best;
      score[i] = bestScore;
      rival[i] = rivalScore;
    }
    int[] order =
        IntStream.range(0, bursts.length).filter(i -> score[i] >= chance.leastScore).toArray();
    IntArrays.stableSort(order, (i, j) -> Double.compare(score[j], score[i]));
    int[] claimant = ThreadPairs.noPairs(offered.size());
    for (int i : order) {
      int first = claimant[choice[i]];
      if (first == NONE) {
        claimant[choice[i]] = i;
      } else {
        rival[first] = Math.max(rival[first], score[i]);
      }
    }
    IntArrayList left = new IntArrayList();
    for (int i : order) {
      boolean unrivalled = score[i] >= Tuning.RIVAL_FACTOR * rival[i];
      if (claimant[choice[i]] == i && (unrivalled || lastRound)) {
        taken.set(choice[i]);
        double mixedUp = rival[i] / (rival[i] + score[i]);
        finds.add(bursts[i], choice[i], unrivalled, chance.wrongShare + mixedUp);
      } else {
        left.add(bursts[i]);
      }
    }
    return left.toIntArray();
  }

  /**
   * Scores the window of one burst. Nearer candidates weigh more, and the weights add up to 1, so a
   * score allows for the number of candidates.
   */
  private void scan(int burst, Window window, boolean decoy) {
    Candidates list = decoy ? wanted : offered;
    // The decoy leaves the burst itself out, and the bursts after it move up to fill its place.
    int self = decoy ? burst : Integer.MAX_VALUE;
    int centre = decoy ? Math.min(burst, list.size() - 2) : expected[burst] + window.shift();
    int from = Math.max(0, centre - window.radius());
    int end = Math.min(list.size() - (decoy ? 1 : 0), centre + window.radius() + 1);
    // The bursts of one region lie together, or nearly so where they are of several threads.
    while (from < end && !window.admits(wanted, burst, list, skipping(self, from))) {
      from++;
    }
    while (from < end && !window.admits(wanted, burst, list, skipping(self, end - 1))) {
      end--;
    }
    best = NONE;
    bestScore = 0;
    rivalScore = 0;
    scanned = Math.max(0, end - from);
    // No weight is above three times the mean, so most short bursts cannot reach a score of 1 at
    // all.
    if (3 * scorer.score(burst, wanted.counts, wanted.sizes, burst) <= scanned) {
      return;
    }
    long[] anchors = decoy ? wantedAnchors : offeredAnchors;
    long anchor = wantedAnchors[burst];
    long reach = evidence.reach(anchor);
    for (int place = from; place < end; place++) {
      int candidate = skipping(self, place);
      if (Math.abs(anchors[candidate] - anchor) <= reach
          && (decoy || !taken.get(candidate))
          && window.admits(wanted, burst, list, candidate)) {
        consider(burst, list, candidate, window.weight(place - centre));
      }
    }
    if (best != NONE) {
      double weights = window.weights(from - centre, end - centre);
      bestScore /= weights;
      rivalScore /= weights;
    }
  }

  private static int skipping(int self, int place) {
    return place < self ? place : place + 1;
  }

  private void consider(int burst, Candidates list, int candidate, double weight) {
    double score = weight * scorer.score(burst, list.counts, list.sizes, candidate);
    if (score > rivalScore
        && evidence.verdict(wanted.counts, burst, list.counts, candidate) != Status.DIFFERS) {
      rivalScore = Math.min(score, bestScore);
      best = score > bestScore ? candidate : best;
      bestScore = Math.max(score, bestScore);
    }
  }
}
