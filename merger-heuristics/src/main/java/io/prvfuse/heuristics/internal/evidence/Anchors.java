package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the anchor of each thread, learns its tolerance, and notices when it is broken. */
public final class Anchors {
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

  private final List<Anchor> candidates = new ArrayList<>();

  public Anchors(Run base, Run other, AnchorChoice choice) {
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
  public record Checked(ThreadPairs pairs, Anchor anchor) {}

  /** Pairs a thread with the best anchor that is not broken, and judges the pairs by it. */
  public Checked check(
      BurstColumns base, BurstColumns other, Function<Anchor, ThreadPairs> matcher) {
    String broken = "";
    for (Anchor candidate : candidates) {
      if (base.pieces.counts[candidate.inBase()].length == 0
          || other.pieces.counts[candidate.inOther()].length == 0) {
        continue;
      }
      if (BrokenAnchor.isBroken(candidate, base, other)) {
        broken = broken.isEmpty() ? candidate.name() : broken;
        continue;
      }
      ThreadPairs pairs = matcher.apply(candidate);
      Anchor anchor = candidate.with(learn(candidate, base, other, pairs));
      boolean again = anchor.tolerance().isMuchWiderThan(candidate.tolerance());
      return judge(anchor, broken, base, other, again ? matcher.apply(anchor) : pairs);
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

  private static Tolerance learn(Anchor anchor, BurstColumns a, BurstColumns b, ThreadPairs pairs) {
    LongArrayList base = new LongArrayList();
    LongArrayList other = new LongArrayList();
    for (int burst : Quantiles.sample(a.size)) {
      if (pairs.isPaired(burst)) {
        long inBase = anchor.ofBase(a, burst);
        long inOther = anchor.ofOther(b, pairs.sourceBurst[burst]);
        if (anchor.verdict(inBase, inOther) != Status.UNCHECKED) {
          base.add(inBase);
          other.add(inOther);
        }
      }
    }
    return Tolerance.learn(base.toLongArray(), other.toLongArray());
  }
}
