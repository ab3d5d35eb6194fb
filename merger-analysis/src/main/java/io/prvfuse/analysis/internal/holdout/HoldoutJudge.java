package io.prvfuse.analysis.internal.holdout;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.analysis.internal.bursts.BurstFilter;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.counters.CounterKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the values that merges gave to a base with those that were hidden from it. */
public final class HoldoutJudge {
  private static final double ALWAYS_ALLOWED = 50;

  private static final double INSTRUCTION_SHARE = 0.2;
  private static final long FEWEST_INSTRUCTIONS = 1000;

  private final Run truth;
  private final List<String> hidden;
  private final double tolerance;
  private final BurstFilter filter;
  private final int instructions;
  private final boolean[] countsWork;
  // One for each hidden counter, and last the one for all work counters.
  private final List<Tally> totals;

  public HoldoutJudge(Run truth, List<String> hidden, double tolerance, BurstFilter filter) {
    this.truth = truth;
    this.hidden = hidden;
    this.tolerance = tolerance;
    this.filter = filter;
    instructions = CounterKind.INSTRUCTIONS.indexIn(truth.counters());
    countsWork = new boolean[hidden.size()];
    for (int i = 0; i < countsWork.length; i++) {
      countsWork[i] = isScoredAsWork(hidden.get(i));
    }
    totals = newTallies();
  }

  /** From best to worst: several counters together get the worst of their verdicts. */
  private enum Verdict {
    UNKNOWN,
    RIGHT,
    MISSING,
    WRONG
  }

  private static final class Tally {
    private final Map<Verdict, double[]> sums = new EnumMap<>(Verdict.class);
    private final FitSums fit = new FitSums();

    private double[] of(Verdict verdict) {
      return sums.computeIfAbsent(verdict, absent -> new double[2]);
    }

    void add(Verdict verdict, double work, double bursts) {
      double[] sum = of(verdict);
      sum[0] += work;
      sum[1] += bursts;
    }

    void add(Tally more) {
      more.sums.forEach((verdict, sum) -> add(verdict, sum[0], sum[1]));
      fit.add(more.fit);
    }

    Holdout.Score score(String name) {
      return new Holdout.Score(name, shares(0), shares(1), fit.fit());
    }

    private Holdout.Shares shares(int measure) {
      double right = of(Verdict.RIGHT)[measure];
      double wrong = of(Verdict.WRONG)[measure];
      double missing = of(Verdict.MISSING)[measure];
      double all = right + wrong + missing;
      return new Holdout.Shares(100 * right / all, 100 * wrong / all, 100 * missing / all);
    }
  }

  /** Judges the merge of one donor. A counter that the donor lacks is not held against it. */
  public void add(FusedTable fused, Run donor) {
    int[] inTruth = hidden.stream().mapToInt(truth::counterIndex).toArray();
    int[] inFused = hidden.stream().mapToInt(fused::counterIndex).toArray();
    int[] judged =
        IntStream.range(0, hidden.size())
            .filter(i -> donor.counterIndex(hidden.get(i)) >= 0)
            .toArray();
    Visit visit = Visit.of(fused);
    visit.join(
        new Visit.Sink<List<Tally>, List<Tally>>() {
          @Override
          public List<Tally> take(BurstTable bursts) {
            return judge(
                truth.bursts(bursts.thread()), (FusedBursts) bursts, judged, inTruth, inFused);
          }

          @Override
          public long heldBytes(List<Tally> tallies) {
            return 500L * tallies.size();
          }

          @Override
          public void add(List<Tally> tallies) {
            for (int i = 0; i < tallies.size(); i++) {
              totals.get(i).add(tallies.get(i));
            }
          }

          @Override
          public List<Tally> finish() {
            return totals;
          }
        });
    visit.complete();
  }

  public List<Holdout.Score> scores() {
    List<Holdout.Score> scores = new ArrayList<>();
    if (hidden.stream().anyMatch(HoldoutJudge::isScoredAsWork)) {
      scores.add(totals.get(hidden.size()).score(Holdout.ALL_WORK_COUNTERS));
    }
    for (int i = 0; i < hidden.size(); i++) {
      scores.add(totals.get(i).score(hidden.get(i)));
    }
    return List.copyOf(scores);
  }

  private List<Tally> judge(
      BurstTable measured, FusedBursts merged, int[] judged, int[] inTruth, int[] inFused) {
    List<Tally> tallies = newTallies();
    for (int burst = 0; burst < measured.size(); burst++) {
      if (!filter.keeps(measured, burst)) {
        continue;
      }
      long size = Math.max(0, count(measured, instructions, burst));
      double work = (double) (instructions < 0 ? measured.usefulNs(burst, Part.HEAD) : size);
      int counted = instructions < 0 || size >= FEWEST_INSTRUCTIONS ? 1 : 0;
      Verdict worst = Verdict.UNKNOWN;
      for (int i : judged) {
        long wanted = count(measured, inTruth[i], burst);
        Verdict verdict = verdict(count(merged, inFused[i], burst), wanted, size);
        tallies.get(i).add(verdict, work, counted);
        tallies.get(i).fit.add(merged, inFused[i], burst, wanted, work, counted);
        if (countsWork[i] && verdict.compareTo(worst) > 0) {
          worst = verdict;
        }
      }
      tallies.get(hidden.size()).add(worst, work, counted);
    }
    for (int i : judged) {
      if (countsWork[i]) {
        tallies.get(hidden.size()).fit.add(tallies.get(i).fit);
      }
    }
    return tallies;
  }

  private Verdict verdict(long got, long wanted, long burstInstructions) {
    if (wanted == BurstTable.MISSING) {
      return Verdict.UNKNOWN;
    }
    if (got == BurstTable.MISSING) {
      return Verdict.MISSING;
    }
    double scale = Math.max((double) wanted, INSTRUCTION_SHARE * (double) burstInstructions);
    return (double) Math.abs(got - wanted) <= Math.max(ALWAYS_ALLOWED, tolerance * scale)
        ? Verdict.RIGHT
        : Verdict.WRONG;
  }

  private List<Tally> newTallies() {
    return Stream.generate(Tally::new).limit(hidden.size() + 1L).toList();
  }

  private static long count(BurstTable bursts, int counter, int burst) {
    return counter < 0 ? BurstTable.MISSING : bursts.count(counter, burst, Part.HEAD);
  }

  /**
   * The name decides, since picking the counters that agree after a merge would flatter that merge.
   * The instructions are left out, so that scores with and without an anchor cover the same
   * counters.
   */
  private static boolean isScoredAsWork(String counter) {
    CounterKind kind = CounterKind.of(counter);
    return kind.countsWork() && kind != CounterKind.INSTRUCTIONS;
  }
}
