package io.prvfuse.heuristics.internal.merge;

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
import io.prvfuse.api.internal.columns.PairSource;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import io.prvfuse.heuristics.internal.summary.MatchCounts;
import io.prvfuse.heuristics.internal.summary.MinimumMatchCheck;
import io.prvfuse.heuristics.internal.summary.Summarizer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The result of a {@link Fusion}. It keeps the pairs, and fuses a thread when asked for it. */
public final class LazyFusedTable implements FusedTable, PairSource {
  private final MergeInputs inputs;
  private final CounterPlan plan;
  private final List<MatchedRun> runs;
  private final ThreadFuser fuser;
  private final MergeSummary summary;
  private final boolean mayHoldEstimates;
  private final List<ExpectedError> expectedErrors;
  private final List<String> countersWithIntervals;
  private final Map<Integer, BitSet[]> pairedByRun = new ConcurrentHashMap<>();

  private LazyFusedTable(MatchingPass pass, Function<MatchingPass, MatchCounts> matching) {
    MergeSettings settings = pass.settings;
    inputs = pass.inputs;
    runs = pass.runs;
    plan = new CounterPlan(inputs, settings.keepDuplicates());
    MatchCounts counts = matching.apply(pass);
    MinimumMatchCheck.check(inputs, counts, settings.minMatchPercent());
    fuser = new ThreadFuser(inputs, plan, runs, settings);
    Summarizer summarizer = new Summarizer(inputs, settings, plan, fuser::judgeHeads);
    summary = summarizer.summarize(counts);
    expectedErrors = summarizer.expectedErrors();
    countersWithIntervals = summarizer.countersWithIntervals();
    mayHoldEstimates = settings.scale() || settings.completesBase() || inputs.holdEstimates();
  }

  public static LazyFusedTable of(MergeInputs inputs, MergeSettings settings) {
    return of(new MatchingPass(inputs, settings), MatchingPass::run);
  }

  static LazyFusedTable of(MatchingPass pass, Function<MatchingPass, MatchCounts> matching) {
    try {
      return new LazyFusedTable(pass, matching);
    } catch (RuntimeException failure) {
      pass.runs.forEach(run -> run.matching.close());
      throw failure;
    }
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
    return fuser.fuse(thread);
  }

  @Override
  public Pairs pairs(ThreadId thread) {
    Map<Integer, PairedThread> pairings = new HashMap<>();
    return new Pairs(
        base().bursts(thread),
        run -> pairings.computeIfAbsent(run, number -> matched(number).paired(thread)));
  }

  @Override
  public IntPredicate pairedIn(int run, ThreadId thread) {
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
    return countersWithIntervals;
  }

  @Override
  public List<ExpectedError> expectedErrors() {
    return expectedErrors;
  }

  @Override
  public MergeSummary summary() {
    return summary;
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
    return summary.warnings();
  }

  @Override
  public Workspace workspace() {
    return base().workspace();
  }

  @Override
  public void close() {
    runs.forEach(run -> run.matching.close());
  }

  private MatchedRun matched(int number) {
    for (MatchedRun run : runs) {
      if (run.other.number() == number) {
        return run;
      }
    }
    throw new IllegalArgumentException("this merge did not match a run " + number + " to the base");
  }
}
