package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.BurstFilter;
import io.prvfuse.analysis.internal.holdout.HoldoutJudge;
import io.prvfuse.analysis.internal.holdout.MaskedRun;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.ListTable;
import io.prvfuse.api.internal.counters.CounterKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Scores a way of merging against the truth, with no labels. Given repeats with one counter set, it
 * hides all of the base's counters but the anchor, merges them back in from each other run in turn,
 * and compares what arrives with what the base measured.
 *
 * <pre>{@code
 * Holdout holdout = Holdout.builder().score(runs, Fusion.withDefaults()::fuse);
 * double wrong = holdout.scores().get(0).work().wrongPercent();
 * }</pre>
 */
public final class Holdout {
  /** The name of the score that asks all hidden counters of work to be right at once. */
  public static final String ALL_WORK_COUNTERS = "all work counters";

  private static final int INTERVAL_COLUMNS = 3;

  private final Optional<String> anchor;
  private final List<Score> scores;

  private Holdout(Optional<String> anchor, List<Score> scores) {
    this.anchor = anchor;
    this.scores = scores;
  }

  /**
   * Three percentages that add up to 100; NaN if nothing was scored.
   *
   * @param rightPercent got a value within the tolerance
   * @param wrongPercent got another value
   * @param missingPercent got none
   */
  public record Shares(double rightPercent, double wrongPercent, double missingPercent) {}

  /**
   * The result for one counter.
   *
   * @param counter its name, or {@link #ALL_WORK_COUNTERS}
   * @param work bursts weighted by their instructions; by their time if the base counts none
   * @param bursts bursts by number, without those of under 1,000 instructions
   * @param fit how far the values are off, and how good their intervals are
   */
  public record Score(String counter, Shares work, Shares bursts, Fit fit) {
    /** A score of which only the shares are known. */
    public Score(String counter, Shares work, Shares bursts) {
      this(counter, work, bursts, new Fit(Double.NaN, Double.NaN, Double.NaN, Double.NaN));
    }
  }

  /**
   * The size of the errors, over the heads that got a value. The last three are NaN if the merge
   * made no intervals.
   *
   * @param errorPercent the sum of the absolute errors over the sum of the true values
   * @param workHeldPercent the share of the work whose interval holds the true value
   * @param burstsHeldPercent the same share of the bursts
   * @param widthPercent the sum of the intervals' widths over the sum of the true values
   */
  public record Fit(
      double errorPercent, double workHeldPercent, double burstsHeldPercent, double widthPercent) {}

  /** Starts with run 1 as the base, PAPI_TOT_INS as the anchor if all runs have it, and 0.5 %. */
  public static Builder builder() {
    return new Builder();
  }

  /** The counter that was left to the matcher. */
  public Optional<String> anchor() {
    return anchor;
  }

  /**
   * First {@link #ALL_WORK_COUNTERS}, if a hidden counter counts instructions or operations, other
   * than PAPI_TOT_INS; then each hidden counter.
   */
  public List<Score> scores() {
    return scores;
  }

  /** The scores of several strategies, by their names: counter by counter, in the map's order. */
  public static Table table(Map<String, Holdout> byStrategy) {
    boolean intervals =
        byStrategy.values().stream()
            .flatMap(holdout -> holdout.scores.stream())
            .anyMatch(score -> !Double.isNaN(score.fit().workHeldPercent()));
    Column[] columns = {
      Column.text("counter"),
      Column.text("strategy"),
      Column.decimal("work_right"),
      Column.decimal("work_wrong"),
      Column.decimal("work_missing"),
      Column.decimal("bursts_right"),
      Column.decimal("bursts_wrong"),
      Column.decimal("bursts_missing"),
      Column.decimal("error"),
      Column.decimal("work_held"),
      Column.decimal("bursts_held"),
      Column.decimal("width")
    };
    int shown = columns.length - (intervals ? 0 : INTERVAL_COLUMNS);
    ListTable table = ListTable.of(Arrays.copyOf(columns, shown));
    Map<String, List<Object[]>> rowsByCounter = new LinkedHashMap<>();
    byStrategy.forEach(
        (strategy, holdout) -> {
          for (Score score : holdout.scores) {
            rowsByCounter
                .computeIfAbsent(score.counter(), absent -> new ArrayList<>())
                .add(Arrays.copyOf(row(strategy, score), shown));
          }
        });
    rowsByCounter.values().forEach(rows -> rows.forEach(table::add));
    return table;
  }

  private static Object[] row(String strategy, Score score) {
    return new Object[] {
      score.counter(),
      strategy,
      score.work().rightPercent(),
      score.work().wrongPercent(),
      score.work().missingPercent(),
      score.bursts().rightPercent(),
      score.bursts().wrongPercent(),
      score.bursts().missingPercent(),
      score.fit().errorPercent(),
      score.fit().workHeldPercent(),
      score.fit().burstsHeldPercent(),
      score.fit().widthPercent()
    };
  }

  /** Chooses what to hide and how to judge. */
  public static final class Builder {
    private int base = 1;
    private @Nullable String anchor;
    private boolean blind;
    private double tolerancePercent = 0.5;
    private long minDurationNs;
    private TimeWindow window = TimeWindow.ALL;

    private Builder() {}

    /** The run whose counters are hidden, from 1. */
    public Builder base(int run) {
      if (run < 1) {
        throw new IllegalArgumentException("runs count from 1");
      }
      base = run;
      return this;
    }

    /** The counter that stays in the base. */
    public Builder anchor(String counter) {
      anchor = counter;
      blind = false;
      return this;
    }

    /** Hides every counter, as when counter sets have none in common. */
    public Builder noAnchor() {
      anchor = null;
      blind = true;
      return this;
    }

    /**
     * How far a right value may be from the true one. A difference of 50 counts, or of a fifth of
     * this share of the burst's instructions, is always allowed.
     */
    public Builder tolerancePercent(double percent) {
      if (!(percent >= 0 && percent <= 100)) {
        throw new IllegalArgumentException("the tolerance must be from 0 to 100 percent");
      }
      tolerancePercent = percent;
      return this;
    }

    /** Leaves out bursts whose head is shorter than this in the base. */
    public Builder minDurationNs(long nanoseconds) {
      if (nanoseconds < 0) {
        throw new IllegalArgumentException("the shortest duration may not be negative");
      }
      minDurationNs = nanoseconds;
      return this;
    }

    /** Scores only the bursts that begin in this span of the base. */
    public Builder window(TimeWindow span) {
      window = span;
      return this;
    }

    /**
     * Merges each other run into the base, and adds up the verdicts.
     *
     * @param merge fuses two runs with the first as the base, as {@code Fusion::fuse} does
     * @throws PrvfuseException if the runs share no counter that could be hidden
     */
    public Holdout score(Runs runs, Function<Runs, FusedTable> merge) {
      if (runs.list().size() < Math.max(2, base)) {
        throw new IllegalArgumentException("a hold-out needs the base and at least one other run");
      }
      List<Run> donors = new ArrayList<>(runs.list());
      Run truth = donors.remove(base - 1);
      Optional<String> kept = anchorOf(runs);
      List<String> hidden = hiddenCounters(truth, donors, kept);
      Run masked = new MaskedRun(truth, name -> name.equals(kept.orElse(null)));
      HoldoutJudge judge =
          new HoldoutJudge(
              truth, hidden, tolerancePercent / 100, new BurstFilter(minDurationNs, window));
      for (Run donor : donors) {
        Run source = new MaskedRun(donor, name -> truth.counterIndex(name) >= 0);
        try (FusedTable fused = merge.apply(Runs.of(List.of(masked, source)))) {
          judge.add(fused, donor);
        }
      }
      return new Holdout(kept, judge.scores());
    }

    private Optional<String> anchorOf(Runs runs) {
      List<Counter> ofBase = runs.list().get(base - 1).counters();
      String usual = CounterKind.INSTRUCTIONS.nameIn(ofBase).orElse("");
      String wanted = anchor == null ? usual : anchor;
      Optional<Run> lacking =
          runs.list().stream().filter(run -> run.counterIndex(wanted) < 0).findFirst();
      if (anchor != null && lacking.isPresent()) {
        throw new PrvfuseException(
            lacking.get().path(),
            "this run has no counter " + wanted + ".",
            "Name an anchor that all runs have, or none.");
      }
      return blind || lacking.isPresent() ? Optional.empty() : Optional.of(wanted);
    }

    private static List<String> hiddenCounters(Run truth, List<Run> donors, Optional<String> kept) {
      List<String> hidden =
          truth.counters().stream()
              .map(Counter::name)
              .filter(name -> !name.equals(kept.orElse(null)))
              .filter(name -> donors.stream().anyMatch(donor -> donor.counterIndex(name) >= 0))
              .toList();
      if (hidden.isEmpty()) {
        throw new PrvfuseException(
                truth.path(),
                "the other runs share no counter with this one"
                    + kept.map(name -> " but the anchor " + name).orElse("")
                    + ", so there is nothing to hide.",
                "Record the program twice with the same counter set"
                    + (kept.isPresent()
                        ? ", or use no anchor, which hides that counter too."
                        : "."))
            .mendedBy(Setting.ANCHOR);
      }
      return hidden;
    }
  }
}
