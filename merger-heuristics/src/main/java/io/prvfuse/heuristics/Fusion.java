package io.prvfuse.heuristics;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.Weights;
import io.prvfuse.heuristics.internal.merge.LazyFusedTable;
import io.prvfuse.heuristics.internal.merge.Parts;
import java.util.Objects;

/**
 * Finds the same burst in every run, and gives the base's bursts the counters of all runs. It is
 * immutable, and may be used for any number of merges.
 *
 * <pre>{@code
 * try (Runs runs = Paraver.readAll(paths)) {
 *   FusedTable fused = Fusion.builder().onlyConfirmed(true).build().fuse(runs);
 * }
 * }</pre>
 */
public final class Fusion {
  private final MergeSettings settings;

  private Fusion(MergeSettings settings) {
    this.settings = settings;
  }

  /** The first run is the base, the strategy is {@link Strategy#AUTO}, and nothing is estimated. */
  public static Fusion withDefaults() {
    return builder().build();
  }

  /** A builder that starts with the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Matches the runs to the base. A base that is itself a merge keeps its runs' numbers, and the
   * new runs follow them. A single run comes back with its own values.
   *
   * @throws PoorMatchException if a run matches less than {@link Builder#minMatchPercent}
   * @throws PrvfuseException if the runs have other numbers of ranks, or do not fit the options
   */
  public FusedTable fuse(Runs runs) {
    return LazyFusedTable.of(MergeInputs.of(runs.list(), settings), settings).matched();
  }

  /**
   * Gives the same merge as {@link #fuse}, but does not match the runs yet. The first {@link
   * io.prvfuse.api.Visit} does that, and serves its outputs in the same pass. Asking for bursts or
   * for the summary does it too. A {@link PoorMatchException} is thrown then.
   *
   * @throws PrvfuseException if the runs have other numbers of ranks, or do not fit the options
   */
  public FusedTable prepare(Runs runs) {
    return LazyFusedTable.of(MergeInputs.of(runs.list(), settings), settings);
  }

  /**
   * Divides the merge into parts, which separate processes can work on.
   *
   * @throws IllegalArgumentException if there is no part, or {@link Builder#ranks} were chosen
   */
  public SplitMerge split(Runs runs, int parts) {
    Builder.require(parts >= 1, "there must be at least one part");
    Builder.require(settings.ranks().equals(RankRange.ALL), "a split merge takes all ranks");
    return new SplitMerge(new Parts(MergeInputs.of(runs.list(), settings), settings, parts));
  }

  /** The options of a merge. A value that is out of range throws IllegalArgumentException. */
  public static final class Builder {
    private int base = 1;
    private Strategy strategy = Strategy.AUTO;
    private Weights weights = Weights.PUBLISHED;
    private double threshold = MergeSettings.PUBLISHED_THRESHOLD;
    private boolean keepDuplicates;
    private boolean onlyConfirmed;
    private boolean scale;
    private boolean fill;
    private boolean estimate;
    private boolean intervals;
    private AnchorChoice anchor = AnchorChoice.AUTOMATIC;
    private double minMatchPercent = MergeSettings.DEFAULT_MIN_MATCH_PERCENT;
    private RankRange ranks = RankRange.ALL;

    private Builder() {}

    /** The position, from 1, of the run that gives the timeline. */
    public Builder base(int position) {
      require(position >= 1, "runs are counted from 1");
      base = position;
      return this;
    }

    /** How bursts are matched. */
    public Builder strategy(Strategy choice) {
      strategy = Objects.requireNonNull(choice);
      return this;
    }

    /** The published score's weights, relative to their sum; by default 0.6, 0.2 and 0.2. */
    public Builder weights(double time, double size, double partner) {
      double sum = time + size + partner;
      require(
          time >= 0 && size >= 0 && partner >= 0 && sum > 0 && Double.isFinite(sum),
          "the weights must be 0 or more, and not all 0");
      double whole = Math.abs(sum - 1) < 1e-9 ? 1 : sum;
      weights = new Weights(time / whole, size / whole, partner / whole);
      return this;
    }

    /** The published score below which a pair is accepted; by default 0.3. */
    public Builder threshold(double score) {
      require(score >= 0 && score <= 1, "the threshold must be from 0 to 1");
      threshold = score;
      return this;
    }

    /** Whether run N's copy of a counter that an earlier run has is kept, as {@code NAME@N}. */
    public Builder keepDuplicates(boolean keep) {
      keepDuplicates = keep;
      return this;
    }

    /** Whether only the heads of confirmed pairs are fused. The rest is then unmatched. */
    public Builder onlyConfirmed(boolean only) {
      onlyConfirmed = only;
      return this;
    }

    /**
     * Whether a head gets an {@linkplain #estimate estimate} if its pair does more or less work, or
     * if it has none.
     */
    public Builder scale(boolean wanted) {
      scale = wanted;
      return this;
    }

    /**
     * Whether a head that lacks a counter gets an {@linkplain #estimate estimate}. This fills the
     * base's own holes too, so one run is enough.
     */
    public Builder fill(boolean wanted) {
      fill = wanted;
      return this;
    }

    /**
     * Whether every value that is not confirmed is replaced by the best estimate that the runs
     * allow. It includes what {@link #scale} and {@link #fill} do, and one run is enough.
     */
    public Builder estimate(boolean wanted) {
      estimate = wanted;
      return this;
    }

    /**
     * Whether each value that the base did not measure gets a 90 % interval.
     *
     * @see io.prvfuse.api.FusedBursts#low
     */
    public Builder intervals(boolean wanted) {
      intervals = wanted;
      return this;
    }

    /** The one counter that checks the pairs; by default all shared ones that repeat do. */
    public Builder anchor(String counter) {
      require(!counter.isBlank(), "the anchor needs a counter's name");
      anchor = new AnchorChoice(true, counter);
      return this;
    }

    /** Uses no counter to find or check pairs. */
    public Builder noAnchor() {
      anchor = AnchorChoice.NONE;
      return this;
    }

    /** The share of the shorter run's compute time that must have a pair; by default 50. */
    public Builder minMatchPercent(double percent) {
      require(percent >= 0 && percent <= 100, "the least match must be from 0 to 100 percent");
      minMatchPercent = percent;
      return this;
    }

    /** The base's ranks to merge; by default all. */
    public Builder ranks(RankRange range) {
      ranks = Objects.requireNonNull(range);
      return this;
    }

    /** A fusion with these options. */
    public Fusion build() {
      return new Fusion(
          new MergeSettings(
              base,
              strategy,
              weights,
              threshold,
              keepDuplicates,
              onlyConfirmed,
              scale,
              fill,
              estimate,
              intervals,
              anchor,
              minMatchPercent,
              ranks));
    }

    private static void require(boolean holds, String rule) {
      if (!holds) {
        throw new IllegalArgumentException(rule);
      }
    }
  }
}
