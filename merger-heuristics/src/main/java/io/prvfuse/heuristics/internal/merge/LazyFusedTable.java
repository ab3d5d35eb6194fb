package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Series;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.visit.Merge;
import io.prvfuse.api.internal.visit.Walk;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.summary.Summarizer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The result of a {@link Fusion}. Its first walk matches the runs and sums the merge up. It keeps
 * only the pairs, and fuses a thread anew when asked for it.
 */
public final class LazyFusedTable implements FusedTable, Merge {
  private final MatchingPass pass;
  private final MergeInputs inputs;
  private final MergeSettings settings;
  private final CounterPlan plan;
  private final FusingPlan fusing;
  private final boolean mayHoldEstimates;
  private final boolean ownsPairs;
  private final Map<Integer, BitSet[]> pairedByRun = new ConcurrentHashMap<>();

  private volatile @Nullable Walk firstWalk;
  private volatile Summarizer.@Nullable Totals totals;

  LazyFusedTable(MatchingPass pass) {
    this(pass, pass.inputs, pass.settings, true);
  }

  private LazyFusedTable(
      MatchingPass pass, MergeInputs inputs, MergeSettings settings, boolean ownsPairs) {
    this.pass = pass;
    this.ownsPairs = ownsPairs;
    this.inputs = inputs;
    this.settings = settings;
    plan = new CounterPlan(inputs, settings.keepDuplicates());
    mayHoldEstimates = settings.scale() || settings.completesBase() || inputs.holdEstimates();
    fusing = new FusingPlan(pass, inputs, plan, settings);
  }

  /** A merge that is not matched yet. */
  public static LazyFusedTable of(MergeInputs inputs, MergeSettings settings) {
    return new LazyFusedTable(new MatchingPass(inputs, settings, true));
  }

  /** Matches the runs now. */
  public LazyFusedTable matched() {
    totals();
    return this;
  }

  @Override
  public void complete(Walk walk) {
    // The merge that owns the pairs is summed up already, so another sum waits until it is asked
    // for.
    if (totals != null || !ownsPairs || !match(walk)) {
      walk.finish();
    }
  }

  /** Makes a walk the first, unless there was one, and tells whether it did. */
  private boolean match(Walk walk) {
    Walk first = firstWalk;
    if (first != null && first.isInSink()) {
      throw new IllegalStateException("a sink cannot ask a merge for what its visit works out");
    }
    synchronized (this) {
      if (firstWalk != null) {
        if (totals == null) {
          throw new IllegalStateException("the merge has failed, or its visit is still under way");
        }
        return false;
      }
      firstWalk = walk;
      try {
        Summarizer summarizer = new Summarizer(inputs, settings, plan, pass.runs);
        walk.join(summarizer);
        fusing.match(walk);
        walk.finish();
        totals = summarizer.finish();
        return true;
      } catch (RuntimeException failure) {
        close();
        throw failure;
      }
    }
  }

  private Summarizer.Totals totals() {
    if (totals == null) {
      match(new Walk(this));
    }
    return Objects.requireNonNull(totals);
  }

  @Override
  public BurstTable sample(ThreadId thread) {
    return ownsPairs && firstWalk == null && Collections.binarySearch(threads(), thread) >= 0
        ? fusing.sample(thread, new Walk(this))
        : bursts(thread);
  }

  @Override
  public FusedTable withEstimates() {
    matched();
    if (settings.estimate() || settings.scale() || settings.fill() || settings.onlyConfirmed()) {
      return this;
    }
    MergeSettings estimating = settings.withEstimates();
    LazyFusedTable view = new LazyFusedTable(pass, inputs.with(estimating), estimating, false);
    view.fusing.match(new Walk(view));
    return view;
  }

  @Override
  public List<Amount> byStatus(int run) {
    return totals().byStatus().getOrDefault(run, List.of());
  }

  @Override
  public Run base() {
    return inputs.base().run();
  }

  @Override
  public List<Integer> otherRuns() {
    return inputs.others().stream().map(NumberedRun::number).toList();
  }

  @Override
  public Run run(int number) {
    return number == inputs.base().number() ? base() : matched(number).other.run();
  }

  @Override
  public FusedBursts bursts(ThreadId thread) {
    // The first walk asks for threads itself, once they have their last pairs.
    if (ownsPairs && (firstWalk == null || fusing.last() == null)) {
      matched();
    }
    return Objects.requireNonNull(fusing.last()).fuse(thread);
  }

  @Override
  public IntPredicate pairedIn(int run, ThreadId thread) {
    matched();
    int index = Collections.binarySearch(matched(run).other.run().threads(), thread);
    return index < 0
        ? burst -> false
        : pairedByRun
                .computeIfAbsent(run, number -> matched(number).sources(threads(), false))[index]
            ::get;
  }

  @Override
  public boolean mayHoldEstimates() {
    return mayHoldEstimates;
  }

  @Override
  public List<String> countersWithIntervals() {
    return settings.intervals() ? totals().countersWithIntervals() : List.of();
  }

  @Override
  public List<ExpectedError> expectedErrors() {
    return totals().expectedErrors();
  }

  @Override
  public MergeSummary summary() {
    return totals().summary();
  }

  @Override
  public Path path() {
    return base().path();
  }

  @Override
  public int ranks() {
    return base().ranks();
  }

  @Override
  public List<ThreadId> threads() {
    return inputs.threads();
  }

  @Override
  public String node(ThreadId thread) {
    return base().node(thread);
  }

  @Override
  public long durationNs() {
    return base().durationNs();
  }

  @Override
  public OptionalLong epochNs() {
    return base().epochNs();
  }

  @Override
  public List<Counter> counters() {
    return plan.counters();
  }

  @Override
  public List<Series> samples() {
    return base().samples();
  }

  @Override
  public Optional<Provenance> provenance() {
    return Optional.of(inputs.provenance());
  }

  @Override
  public List<String> warnings() {
    return summary().warnings();
  }

  @Override
  public Workspace workspace() {
    return base().workspace();
  }

  @Override
  public void close() {
    if (ownsPairs) {
      pass.close();
    }
  }

  private MatchedRun matched(int number) {
    for (MatchedRun run : pass.runs) {
      if (run.other.number() == number) {
        return run;
      }
    }
    throw new IllegalArgumentException("this merge did not match a run " + number + " to the base");
  }
}
