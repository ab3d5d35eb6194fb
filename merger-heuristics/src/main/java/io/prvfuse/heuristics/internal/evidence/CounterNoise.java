package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How well one shared counter repeats on one thread, and so what it may say of a pair.
 *
 * @param index the counter's place among the shared ones
 * @param tolerance how far the values of the same work may lie apart
 * @param noise the typical difference for the same work beyond the jitter, as a share of the value
 * @param limit for a noisy counter, the relative difference that noise can still explain
 */
record CounterNoise(
    int index,
    String name,
    CounterKind kind,
    Role role,
    Tolerance tolerance,
    double noise,
    double limit) {
  /** Every role adds to the score of a search. They differ in what they may say of a pair. */
  enum Role {
    /** It can confirm a pair, and it can object to one. */
    CHECKS,
    /** It counts work, but another counter repeats better and may overrule it up to its limit. */
    NOISY,
    /** It has not been seen to repeat. The pairs may be at fault, so it can ask for a search. */
    UNPROVEN,
    /** It depends on the machine's state, so neither agreeing nor differing proves anything. */
    MACHINE
  }

  /** Learns from pairs that no counter has chosen. They are indexed by the base's burst. */
  static List<CounterNoise> learn(HeadCounts counts, int[] pairs) {
    Map<Integer, Tolerance> tolerances = new HashMap<>();
    Map<Integer, Scatter> scatters = new HashMap<>();
    int best = -1;
    double least = Tuning.SAME_SHARE;
    for (int counter : counts.sound) {
      Tolerance tolerance = Tolerance.learn(counts.base[counter], counts.other[counter], pairs);
      Scatter scatter = Scatter.of(counts, counter, pairs, tolerance.counts(), burst -> true);
      tolerances.put(counter, tolerance);
      scatters.put(counter, scatter);
      if (counts.kind(counter) != CounterKind.MACHINE
          && scatter.pairs() >= Tuning.FEWEST_SAMPLES
          && scatter.typical() < least) {
        best = counter;
        least = scatter.typical();
      }
    }
    List<CounterNoise> learnt = new ArrayList<>();
    for (int counter : counts.sound) {
      CounterKind kind = counts.kind(counter);
      Tolerance tolerance = Objects.requireNonNull(tolerances.get(counter));
      Scatter scatter = Objects.requireNonNull(scatters.get(counter));
      Scatter onSameWork = scatter;
      boolean hasBetter = best >= 0 && kind != CounterKind.MACHINE && isWorse(scatter, least);
      if (hasBetter) {
        IntPredicate sameWork =
            agreeing(counts, best, Objects.requireNonNull(tolerances.get(best)), pairs);
        onSameWork = Scatter.of(counts, counter, pairs, tolerance.counts(), sameWork);
        hasBetter = isWorse(onSameWork, least);
      }
      boolean knowsNoise = scatter.beatsLuck() || kind == CounterKind.MACHINE;
      learnt.add(
          new CounterNoise(
              counter,
              counts.counters.get(counter).name(),
              kind,
              role(kind, onSameWork, hasBetter ? counts.kind(best) : null),
              tolerance,
              Math.max(Tuning.LEAST_NOISE, knowsNoise ? scatter.closest() : 0),
              2 * Tuning.MEDIANS * onSameWork.typical()));
    }
    return learnt;
  }

  /** The typical difference between two runs of a burst with this value. */
  double typicalDifference(long value) {
    return (double) tolerance.counts() / 2 + noise * (double) value;
  }

  private static Role role(CounterKind kind, Scatter scatter, @Nullable CounterKind better) {
    boolean hasBetter = better != null;
    if (kind == CounterKind.MACHINE) {
      return Role.MACHINE;
    }
    if (kind == CounterKind.UNKNOWN) {
      return (scatter.repeats() && !hasBetter) || scatter.isOffByFactor()
          ? Role.CHECKS
          : Role.UNPROVEN;
    }
    // A counter of work that is far off, or always off the same way, is showing other work.
    // But instructions cannot really differ much where the branches or loads among them are equal.
    boolean pinned = kind == CounterKind.INSTRUCTIONS && better == CounterKind.SOME_INSTRUCTIONS;
    boolean isNoise =
        (pinned || scatter.typical() <= Tuning.MOST_NOISE)
            && Math.abs(scatter.bias()) < 2 * scatter.spread();
    return hasBetter && isNoise ? Role.NOISY : Role.CHECKS;
  }

  /**
   * Whether the tightest tolerance would cut into the scatter, while another counter's is small.
   */
  private static boolean isWorse(Scatter scatter, double least) {
    return scatter.pairs() >= Tuning.FEWEST_SAMPLES
        && Tuning.MEDIANS * scatter.typical() > Tuning.SAME_SHARE
        && scatter.typical() > 2 * least;
  }

  private static IntPredicate agreeing(
      HeadCounts counts, int counter, Tolerance tolerance, int[] pairs) {
    long[] base = counts.base[counter];
    long[] other = counts.other[counter];
    return a -> base[a] > tolerance.counts() && tolerance.allows(base[a], other[pairs[a]]);
  }
}
