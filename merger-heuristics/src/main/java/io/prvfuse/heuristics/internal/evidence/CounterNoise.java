package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.heads.Quantiles;
import io.prvfuse.heuristics.internal.heads.SharedCounters;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How well one shared counter repeats, and so what it may say of a pair.
 *
 * @param index the counter's place among the shared ones
 * @param tolerance how far the values of the same work may lie apart
 * @param noise the typical difference for the same work beyond the jitter, as a share of the value
 */
record CounterNoise(
    int index, String name, CounterKind kind, Role role, Tolerance tolerance, double noise) {
  /** For normal noise, the median of the differences is this many times their lower quartile. */
  private static final double MEDIAN_PER_QUARTILE = 2.1;

  /** Every role adds to a pair's score. They differ in what they may say of its status. */
  enum Role {
    /** It can confirm a pair, and it can object to one. */
    CHECKS,
    /** It is often a few percent off where another counter agrees, so it objects only to more. */
    NOISY,
    /** Its name tells nothing, and it has not been seen to repeat. */
    SILENT
  }

  /**
   * What a sample of the pairs shows of one counter.
   *
   * @param telling the base heads whose values are large enough to tell
   * @param typical the median difference of the right pairs, even if half of them are wrong
   * @param closest the same, even if only a tenth of them are right
   * @param ofDecoys as {@code typical}, for wrong pairs
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Scatter(
      int index,
      Tolerance tolerance,
      int[] telling,
      double typical,
      double closest,
      double ofDecoys) {
    boolean repeats() {
      return telling.length > 0 && typical <= Tolerance.SAME_WORK.share();
    }

    /** Where pairs are no closer than decoys, they may be wrong, and say nothing of the noise. */
    boolean beatsLuck() {
      return Tuning.MEDIANS * typical < ofDecoys;
    }
  }

  /** Learns some of the shared counters from pairs, which are indexed by the base's head. */
  static List<CounterNoise> learn(Sides sides, int[] counters, int[] pairs) {
    List<Scatter> all = Arrays.stream(counters).mapToObj(c -> scatter(sides, c, pairs)).toList();
    List<Scatter> repeating = all.stream().filter(Scatter::repeats).toList();
    boolean pairsAreRight = all.stream().anyMatch(Scatter::beatsLuck);
    // Instructions that are only now and then off, or whose parts are off too, show other work.
    long straying =
        all.stream()
            .filter(it -> !it.repeats() && sides.counters.get(it.index).kind().countsInstructions())
            .count();
    List<CounterNoise> learnt = new ArrayList<>();
    for (Scatter scatter : all) {
      SharedCounters.Shared counter = sides.counters.get(scatter.index);
      boolean exact = counter.kind().countsInstructions() && (scatter.repeats() || straying > 1);
      boolean noisy =
          !exact && repeating.stream().anyMatch(beside -> isNoisy(sides, pairs, scatter, beside));
      Role role = noisy ? Role.NOISY : Role.CHECKS;
      if (counter.kind() == CounterKind.UNKNOWN && (noisy || !scatter.repeats())) {
        role = isOffByFactor(sides, pairs, scatter) ? Role.CHECKS : Role.SILENT;
      }
      double noise = Math.max(Tuning.LEAST_NOISE, pairsAreRight ? scatter.closest : 0);
      learnt.add(
          new CounterNoise(
              scatter.index, counter.name(), counter.kind(), role, scatter.tolerance, noise));
    }
    return learnt;
  }

  /** The typical difference between two runs of a head with this value. */
  double typicalDifference(long value) {
    return (double) tolerance.counts() / 2 + noise * (double) value;
  }

  private static Scatter scatter(Sides sides, int counter, int[] pairs) {
    long[] base = sides.base.counts[counter];
    long[] other = sides.other.counts[counter];
    Tolerance tolerance = learnTolerance(base, other, pairs);
    int[] telling = reaching(Tolerance.LARGE, base, other, pairs);
    if (telling.length == 0) {
      telling = reaching(tolerance.counts() + 1, base, other, pairs);
    }
    DoubleArrayList ofPairs = new DoubleArrayList();
    DoubleArrayList ofDecoys = new DoubleArrayList();
    for (int a : telling) {
      ofPairs.add(tolerance.beyondJitter(base[a], other[pairs[a]]));
      int decoy = sides.decoy(pairs[a]);
      if (decoy != pairs[a] && other[decoy] >= 0) {
        ofDecoys.add(tolerance.beyondJitter(base[a], other[decoy]));
      }
    }
    return new Scatter(
        counter,
        tolerance,
        telling,
        MEDIAN_PER_QUARTILE * Quantiles.at(ofPairs, 0.25),
        5 * MEDIAN_PER_QUARTILE * Quantiles.at(ofPairs, 0.05),
        MEDIAN_PER_QUARTILE * Quantiles.at(ofDecoys, 0.25));
  }

  /** A sample of the pairs that have a value of at least some size. */
  private static int[] reaching(long least, long[] base, long[] other, int[] pairs) {
    IntArrayList heads = new IntArrayList();
    for (int a = 0; a < pairs.length; a++) {
      int b = pairs[a];
      if (b >= 0 && Math.max(base[a], other[b]) >= least && Math.min(base[a], other[b]) >= 0) {
        heads.add(a);
      }
    }
    return Quantiles.sample(heads.toIntArray(), Tuning.SAMPLE);
  }

  /** Small heads show the jitter of a read, and large ones the share. */
  private static Tolerance learnTolerance(long[] base, long[] other, int[] pairs) {
    DoubleArrayList small = new DoubleArrayList();
    DoubleArrayList large = new DoubleArrayList();
    DoubleArrayList smallShares = new DoubleArrayList();
    for (int a : Quantiles.sample(pairs.length, Tuning.SAMPLE)) {
      int b = pairs[a];
      if (b >= 0 && Math.min(base[a], other[b]) >= 0 && base[a] + other[b] > 0) {
        double difference = (double) Math.abs(base[a] - other[b]);
        if (base[a] < Tolerance.LARGE) {
          small.add(difference);
          smallShares.add(difference / (double) Math.max(1, base[a]));
        } else {
          large.add(difference / (double) base[a]);
        }
      }
    }
    if (Tuning.MEDIANS * Quantiles.at(smallShares, 0.5) > Tuning.JITTER_OF_HEAD) {
      small.clear();
    }
    return new Tolerance(
        (long) widened(small, (double) Tolerance.SAME_WORK.counts(), Tuning.MOST_JITTER),
        widened(large, Tolerance.SAME_WORK.share(), Tuning.MOST_SHARE));
  }

  /** Scatter far beyond the limit is other work, however common, and widens nothing. */
  private static double widened(DoubleArrayList differences, double least, double most) {
    double median = Quantiles.at(differences, 0.5);
    return differences.size() < Tuning.FEWEST_FOR_TOLERANCE || median > most
        ? least
        : Math.max(least, Math.min(most, Tuning.MEDIANS * median));
  }

  /** Whether, where a counter that repeats agrees, another is often off, but seldom by much. */
  private static boolean isNoisy(Sides sides, int[] pairs, Scatter scatter, Scatter beside) {
    long[] base = sides.base.counts[scatter.index];
    long[] other = sides.other.counts[scatter.index];
    double all = 0;
    double off = 0;
    double farOff = 0;
    for (int a : scatter.telling) {
      int b = pairs[a];
      long witness = sides.base.counts[beside.index][a];
      if (witness >= beside.tolerance.counts()
          && beside.tolerance.allows(witness, sides.other.counts[beside.index][b])) {
        double weight = (double) Math.max(base[a], other[b]);
        all += weight;
        off += Tolerance.SAME_WORK.allows(base[a], other[b]) ? 0 : weight;
        farOff += Tolerance.relative(base[a], other[b]) > Tuning.MOST_NOISE ? weight : 0;
      }
    }
    return scatter.index != beside.index
        && scatter.typical >= beside.typical
        && off > Tuning.OFTEN * all
        && farOff < Tuning.OFTEN * off;
  }

  /** Whether a counter follows the other run exactly, but by a factor. Noise does not do that. */
  private static boolean isOffByFactor(Sides sides, int[] pairs, Scatter scatter) {
    DoubleArrayList ratios = new DoubleArrayList();
    for (int a : scatter.telling) {
      long ours = sides.base.counts[scatter.index][a];
      ratios.add((sides.other.counts[scatter.index][pairs[a]] + 1.0) / (ours + 1.0));
    }
    return ratios.size() >= Tuning.FEWEST_SAMPLES
        && Quantiles.at(ratios, 0.75)
            <= Quantiles.at(ratios, 0.25) * (1 + 2 * Tolerance.SAME_WORK.share());
  }
}
