package io.prvfuse.heuristics.internal.search;

import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reviews the pairs of one site. It counts how many of those that agree may do so by luck, and lets
 * a search replace those that do not agree closely.
 */
public final class SitePairs {
  private static final int NONE = ThreadPairs.NONE;

  private final Evidence evidence;
  private final SiteBursts site;
  private final long[][] base;
  private final long[][] other;
  private final int[] source;
  private final int[] owner;
  private final Status[] verdict;
  private final float[] doubt;
  private final BitSet changed = new BitSet();
  private final BitSet searched = new BitSet();

  /** The pairs that a search has found, or has found again. */
  private final BitSet proven = new BitSet();

  /** Whether the structure's pairs agree no more often than luck explains. */
  private boolean isLuck;

  /** Whether they are plainly right, so that agreeing within the tolerance settles a pair. */
  private boolean isSound;

  /**
   * One pair that is new or has another verdict now.
   *
   * @param otherId negative if the burst has lost its pair
   * @param difference as {@link Evidence#difference}
   * @param searched whether the counters found the pair
   * @param doubtfulNs the burst's compute time, times the chance that it is confirmed wrongly
   */
  public record Change(
      long baseId,
      long otherId,
      Status verdict,
      float difference,
      boolean searched,
      double doubtfulNs) {}

  public SitePairs(Evidence evidence, SiteBursts site) {
    this.evidence = evidence;
    this.site = site;
    base = site.base().counts;
    other = site.other().counts;
    source = new int[site.base().size()];
    owner = ThreadPairs.noPairs(site.other().size());
    verdict = new Status[source.length];
    doubt = new float[source.length];
    Long2IntOpenHashMap indexOfId =
        new Long2IntOpenHashMap(site.otherIds(), IntStream.range(0, owner.length).toArray());
    for (int a = 0; a < source.length; a++) {
      source[a] = indexOfId.getOrDefault(site.pairIds()[a], NONE);
      verdict[a] = Status.ofCode((int) site.verdicts()[a]);
      if (source[a] != NONE) {
        owner[source[a]] = a;
      }
    }
  }

  /**
   * Pairs the k-th burst with the k-th, if that agrees at least as often as the present pairs do.
   * Both runs must have equally many.
   */
  public void followOrder() {
    int[] all = IntStream.range(0, source.length).toArray();
    if (Arrays.stream(all).filter(a -> fits(a, a)).count()
        < Arrays.stream(all).filter(a -> source[a] != NONE && fits(a, source[a])).count()) {
      return;
    }
    for (int a : all) {
      if (fits(a, a) && evidence.isClose(base, a, other, a)) {
        pair(a, a, evidence.verdict(base, a, other, a));
      }
    }
    for (int a : all) {
      if (!isSettled(a) && isFree(a)) {
        pair(a, a, evidence.verdict(base, a, other, a));
      }
    }
    judgeLuck();
  }

  /**
   * Judges the pairs that the structure made, and takes back the confirmations that luck explains.
   */
  public void judgeLuck() {
    StructureLuck luck = new StructureLuck(evidence, site);
    for (int a = 0; a < source.length; a++) {
      if (source[a] != NONE) {
        luck.add(a, source[a], verdict[a]);
      }
    }
    isLuck = luck.discreditsSite();
    isSound = luck.vouchesForSite();
    for (int a = 0; a < source.length; a++) {
      if (verdict[a] == Status.CONFIRMED && source[a] != NONE) {
        doubt[a] = luck.doubt(a, source[a]);
        if (isLuck && !luck.isWellWithin(a, source[a])) {
          verdict[a] = Status.UNCHECKED;
          changed.set(a);
        }
      }
    }
  }

  /** Searches around the place of each burst's present pair, or of its predecessor's. */
  public void searchNearPairs() {
    int[] place = new int[source.length];
    for (int a = 0; a < place.length; a++) {
      place[a] = source[a] != NONE ? source[a] : a == 0 ? 0 : place[a - 1] + 1;
    }
    search(a -> place[a], true);
  }

  /** Searches around each burst's place in the order of the site. */
  public void searchInOrder() {
    search(a -> (int) ((long) a * owner.length / source.length), false);
  }

  /** How much of the confirmed compute time is expected to have a wrong pair. */
  public double doubtfulNs() {
    return IntStream.range(0, source.length).mapToDouble(this::doubtfulNs).sum();
  }

  /** What the review has changed. */
  public Stream<Change> changes() {
    return changed.stream()
        .mapToObj(
            a ->
                new Change(
                    site.baseIds()[a],
                    source[a] == NONE ? NONE : site.otherIds()[source[a]],
                    verdict[a],
                    source[a] == NONE ? Float.NaN : evidence.difference(base, a, other, source[a]),
                    searched.get(a),
                    doubtfulNs(a)));
  }

  private double doubtfulNs(int a) {
    return verdict[a] == Status.CONFIRMED ? doubt[a] * (double) site.computeNs()[a] : 0;
  }

  /** A search takes the window that suits most bursts, so those that are left get another. */
  private void search(IntUnaryOperator place, boolean onThread) {
    int found = -1;
    for (int round = 0; round < Tuning.SEARCHES && proven.cardinality() > found; round++) {
      found = proven.cardinality();
      searchOnce(place, onThread);
    }
  }

  private void searchOnce(IntUnaryOperator place, boolean onThread) {
    int[] wanted =
        IntStream.range(0, source.length)
            .filter(a -> !isSettled(a) && evidence.magnitude(base, a) > 0)
            .toArray();
    int[] offered =
        IntStream.range(0, owner.length)
            .filter(b -> isFree(b) && evidence.magnitude(other, b) > 0)
            .toArray();

    if (!evidence.canSearch()
        || wanted.length < (onThread ? Tuning.FEWEST_SAMPLES : 1)
        || offered.length == 0) {
      return;
    }
    int[] expected = new int[wanted.length];
    for (int i = 0; i < wanted.length; i++) {
      int at = Arrays.binarySearch(offered, place.applyAsInt(wanted[i]));
      expected[i] = Math.min(offered.length - 1, at < 0 ? -at - 1 : at);
    }
    new SiteSearch(evidence, site.base().select(wanted), site.other().select(offered), expected)
        .run(
            (i, j, unrivalled, chance) -> {
              int unsettled = Math.abs(j - expected[i]);
              int settled = Math.abs(offered[j] - place.applyAsInt(wanted[i])) - unsettled;
              if (!onThread || settled <= (long) Tuning.MOST_PASSED + unsettled) {
                accept(wanted[i], offered[j], unrivalled, chance);
              }
            });
  }

  /** A find that has a rival is still better than a pair that differs, but it is not confirmed. */
  private void accept(int a, int b, boolean unrivalled, double chance) {
    boolean displacesConfirmed =
        verdict[a] == Status.CONFIRMED
            || (owner[b] != NONE && verdict[owner[b]] == Status.CONFIRMED);
    if (unrivalled || !displacesConfirmed) {
      searched.set(a, source[a] != b);
      pair(a, b, unrivalled ? Status.CONFIRMED : Status.UNCHECKED);
      doubt[a] = (float) chance;
      proven.set(a);
    }
  }

  private void pair(int a, int b, Status status) {
    if (source[a] == b && verdict[a] == status) {
      return;
    }
    if (owner[b] != NONE) {
      release(owner[b]);
    }
    release(a);
    source[a] = b;
    owner[b] = a;
    verdict[a] = status;
  }

  private void release(int a) {
    if (source[a] != NONE) {
      owner[source[a]] = NONE;
    }
    source[a] = NONE;
    verdict[a] = Status.UNMATCHED;
    changed.set(a);
  }

  private boolean fits(int a, int b) {
    return site.base().sizes[a] == site.other().sizes[b]
        && evidence.verdict(base, a, other, b) != Status.DIFFERS;
  }

  private boolean isSettled(int a) {
    return verdict[a].code() <= Status.UNCHECKED.code()
        && (source[a] == NONE
            || isSound
            || proven.get(a)
            || (!isLuck && evidence.isClose(base, a, other, source[a])));
  }

  private boolean isFree(int b) {
    return site.spokenFor()[b] == 0 && (owner[b] == NONE || !isSettled(owner[b]));
  }
}
