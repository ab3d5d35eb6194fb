package io.prvfuse.heuristics;

import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the anchor of each thread, learns its tolerance, and notices when it is broken. */
final class Anchors {
  // Best first. Instructions tell all bursts apart; floating-point counts are 0 in most.
  private static final List<Pattern> REPEATABLE =
      Stream.of(
              "PAPI_TOT_INS",
              "(.*::)?(INST_RETIRED(:ANY(_P)?)?|INSTRUCTIONS?(_RETIRED)?|RETIRED_INSTRUCTIONS|PM_INST_CMPL|PERF_COUNT_HW_INSTRUCTIONS)",
              "PAPI_(BR_INS|BR_CN|LST_INS|LD_INS|SR_INS|INT_INS)",
              "(.*::)?(BR_INST_RETIRED:ALL_BRANCHES|MEM_(INST|UOPS)_RETIRED:ALL_(LOADS|STORES)|(BR|LD|ST)_RETIRED)",
              "PAPI_(FP_INS|FP_OPS|DP_OPS|SP_OPS|VEC_INS|VEC_DP|VEC_SP|FMA_INS)",
              "(.*::)?FP_ARITH(_INST_RETIRED)?:.*")
          .map(names -> Pattern.compile(names, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final int SAMPLED_PAIRS = 1024;
  private static final int FEWEST_TO_CALL_BROKEN = 3;
  private static final double BROKEN_FACTOR = 1.5;

  private final List<Anchor> candidates = new ArrayList<>();

  Anchors(Run base, Run other, AnchorChoice choice) {
    List<Pattern> wanted =
        choice.name().isEmpty()
            ? REPEATABLE
            : List.of(Pattern.compile(choice.name(), Pattern.LITERAL));
    for (Pattern names : choice.enabled() ? wanted : List.<Pattern>of()) {
      for (int counter = 0; counter < base.counters().size(); counter++) {
        String name = base.counters().get(counter).name();
        if (names.matcher(name).matches() && other.counterIndex(name) >= 0) {
          candidates.add(new Anchor(name, counter, other.counterIndex(name), Tolerance.TIGHTEST));
        }
      }
    }
  }

  /** What a thread's pairs were made with. */
  record Checked(ThreadPairs pairs, Anchor anchor) {}

  /** Pairs a thread with the best anchor that is not broken, and judges the pairs by it. */
  Checked check(BurstColumns base, BurstColumns other, Function<Anchor, ThreadPairs> matcher) {
    String broken = "";
    for (Anchor candidate : candidates) {
      if (base.pieces.counts[candidate.inBase()].length == 0
          || other.pieces.counts[candidate.inOther()].length == 0) {
        continue;
      }
      ThreadPairs pairs = matcher.apply(candidate);
      Sample sample = Sample.of(candidate, base, other, pairs);
      if (sample.showsBrokenAnchor()) {
        broken = broken.isEmpty() ? candidate.name() : broken;
      } else if (sample.base.length > 0) {
        Anchor anchor = candidate.with(Tolerance.learn(sample.base, sample.other));
        boolean again = anchor.tolerance().isMuchWiderThan(candidate.tolerance());
        return judge(anchor, broken, base, other, again ? matcher.apply(anchor) : pairs);
      }
    }
    return judge(Anchor.NONE, broken, base, other, matcher.apply(Anchor.NONE));
  }

  private static Checked judge(
      Anchor anchor, String broken, BurstColumns base, BurstColumns other, ThreadPairs pairs) {
    pairs.anchor = anchor.name();
    pairs.brokenAnchor = broken;
    for (int burst = 0; burst < base.size; burst++) {
      int source = pairs.sourceBurst[burst];
      if (source != ThreadPairs.NONE && (base.isAcrossGap(burst) || other.isAcrossGap(source))) {
        pairs.unpair(burst);
      } else if (source != ThreadPairs.NONE) {
        anchor.judge(pairs, burst, anchor.ofBase(base, burst), anchor.ofOther(other, source));
      }
    }
    return new Checked(pairs, anchor);
  }

  /** Some pairs' values of an anchor, and the logarithms of their durations' ratios. */
  private static final class Sample {
    private final long[] base;
    private final long[] other;
    private final double[] timeRatios;

    private Sample(long[] base, long[] other, double[] timeRatios) {
      this.base = base;
      this.other = other;
      this.timeRatios = timeRatios;
    }

    static Sample of(Anchor anchor, BurstColumns a, BurstColumns b, ThreadPairs pairs) {
      LongArrayList base = new LongArrayList();
      LongArrayList other = new LongArrayList();
      DoubleArrayList timeRatios = new DoubleArrayList();
      int stride = a.size / SAMPLED_PAIRS + 1;
      for (int from = 0; from < a.size; from += stride) {
        // An even stride could hit the same burst of every iteration.
        int burst = Math.min(a.size - 1, from + Math.floorMod(HashCommon.mix(from), stride));
        int source = pairs.sourceBurst[burst];
        if (source != ThreadPairs.NONE) {
          long inBase = anchor.ofBase(a, burst);
          long inOther = anchor.ofOther(b, source);
          if (anchor.verdict(inBase, inOther) != Status.UNCHECKED) {
            base.add(inBase);
            other.add(inOther);
            timeRatios.add(logRatio(a.usefulNs(burst, Part.HEAD), b.usefulNs(source, Part.HEAD)));
          }
        }
      }
      return new Sample(base.toLongArray(), other.toLongArray(), timeRatios.toDoubleArray());
    }

    /** Broken: nearly every pair is off in the same direction, and the time does not follow. */
    boolean showsBrokenAnchor() {
      if (base.length < FEWEST_TO_CALL_BROKEN) {
        return false;
      }
      double[] ratios = new double[base.length];
      Arrays.setAll(ratios, i -> logRatio(base[i], other[i]));
      Arrays.sort(ratios);
      Arrays.sort(timeRatios);
      double limit = Math.log(BROKEN_FACTOR);
      int tenth = ratios.length / 10;
      double count = ratios[ratios.length / 2];
      double time = timeRatios[ratios.length / 2];
      return (ratios[tenth] > limit || ratios[ratios.length - 1 - tenth] < -limit)
          && Math.abs(count - time) > Math.abs(time);
    }

    private static double logRatio(long base, long other) {
      return Math.log((other + 1.0) / (base + 1.0));
    }
  }
}
