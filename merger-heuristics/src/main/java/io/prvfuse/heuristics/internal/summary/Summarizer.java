package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import io.prvfuse.heuristics.internal.fuse.ErrorSums;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sums up a merge, as a sink of its first visit. */
public final class Summarizer implements Visit.Sink<Summarizer.Sums, Summarizer.Totals> {
  private final MergeInputs inputs;
  private final MergeSettings settings;
  private final CounterPlan plan;
  private final List<MatchedRun> runs;
  private final List<Integer> statusRuns;
  private final Sums all;

  /**
   * All that is known of a whole merge.
   *
   * @param expectedErrors those of the counters to which the merge gave values
   * @param byStatus for each run that has statuses, the base's bursts in the order of their codes
   */
  public record Totals(
      MergeSummary summary,
      List<ExpectedError> expectedErrors,
      List<String> countersWithIntervals,
      Map<Integer, List<Amount>> byStatus) {}

  /**
   * What is counted on one thread, or on several.
   *
   * @param total one slot, for all bursts of the base
   * @param tallies one for each matched run
   * @param statuses one for each run that has statuses
   * @param reached the counters that some piece has
   */
  public record Sums(
      Amounts total,
      List<MatchTally> tallies,
      List<StatusTally> statuses,
      ErrorSums errors,
      BitSet reached) {}

  public Summarizer(
      MergeInputs inputs, MergeSettings settings, CounterPlan plan, List<MatchedRun> runs) {
    this.inputs = inputs;
    this.settings = settings;
    this.plan = plan;
    this.runs = runs;
    statusRuns = inputs.provenance().statusRuns();
    all =
        new Sums(
            new Amounts(1),
            runs.stream().map(run -> new MatchTally()).toList(),
            statusRuns.stream().map(run -> new StatusTally()).toList(),
            new ErrorSums(plan.counters().size()),
            new BitSet());
  }

  @Override
  public Sums take(BurstTable bursts) {
    FusedThread thread = (FusedThread) bursts;
    ErrorSums errors = thread.allErrors();
    long[] computeNs = ThreadColumns.computeNs(thread);
    Amounts total = new Amounts(1);
    Arrays.stream(computeNs).forEach(ns -> total.addBurst(0, ns));
    List<MatchTally> tallies = new ArrayList<>();
    for (MatchedRun run : runs) {
      PairedThread paired = thread.pairing(run.other.number());
      tallies.add(
          MatchTally.of(inputs.base().run(), thread.base(), computeNs, paired, run, settings));
      paired.releaseIfLarge();
    }
    BitSet reached = new BitSet();
    for (int counter = 0; counter < plan.counters().size(); counter++) {
      reached.set(
          counter, Arrays.stream(thread.pieces.counts[counter]).anyMatch(value -> value >= 0));
    }
    return new Sums(
        total,
        tallies,
        statusRuns.stream().map(run -> StatusTally.of(thread, computeNs, run)).toList(),
        errors,
        reached);
  }

  @Override
  public long heldBytes(Sums thread) {
    return 50L * plan.counters().size()
        + thread.tallies.stream().mapToLong(MatchTally::heldBytes).sum();
  }

  @Override
  public void add(Sums thread) {
    all.total.addAll(thread.total);
    for (int run = 0; run < runs.size(); run++) {
      all.tallies.get(run).addAll(thread.tallies.get(run));
    }
    for (int run = 0; run < statusRuns.size(); run++) {
      all.statuses.get(run).addAll(thread.statuses.get(run));
    }
    all.errors.addAll(thread.errors);
    all.reached.or(thread.reached);
  }

  /** Refuses a merge whose runs match too little. */
  @Override
  public Totals finish() {
    List<RunSummary> summaries = new ArrayList<>();
    for (MatchTally tally : all.tallies) {
      NumberedRun other = inputs.others().get(summaries.size());
      tally.runTotal = tally.runTotal.plus(onThreadsThatTheBaseLacks(other.run()));
      int run = other.number();
      summaries.add(
          new TalliedRun(
              run, plan.added(run), tally.divergences.mostCostlyFirst(), tally, statuses(run)));
    }
    MinimumMatchCheck.check(
        inputs, new MatchCounts(all.total.total(), all.tallies), settings.minMatchPercent());
    List<String> unfused = unfusedCounters();
    return new Totals(
        new MergeSummary(
            inputs.base().number(),
            all.total.total(),
            summaries,
            unfused,
            Warnings.of(inputs, settings, all.tallies, unfused)),
        counters(all.errors::wasGiven)
            .mapToObj(counter -> all.errors.of(counter, name(counter)))
            .toList(),
        counters(counter -> all.errors.wasGiven(counter) || isAdded(counter))
            .mapToObj(this::name)
            .toList(),
        statusRuns.stream()
            .collect(
                Collectors.toMap(
                    run -> run,
                    run -> Stream.of(Status.values()).map(statuses(run)::with).toList())));
  }

  private StatusTally statuses(int run) {
    return all.statuses.get(statusRuns.indexOf(run));
  }

  private Amount onThreadsThatTheBaseLacks(Run other) {
    return other.threads().stream()
        .filter(settings.ranks()::contains)
        .filter(thread -> Collections.binarySearch(inputs.threads(), thread) < 0)
        .map(thread -> Amounts.of(BurstColumns.of(other, thread)))
        .reduce(Amount.ZERO, Amount::plus);
  }

  /** The counters that reached no burst. */
  private List<String> unfusedCounters() {
    return Stream.concat(
            counters(counter -> isAdded(counter) && !all.reached.get(counter)).mapToObj(this::name),
            plan.leftOut().stream())
        .distinct()
        .toList();
  }

  private boolean isAdded(int counter) {
    return counter >= inputs.base().run().counters().size() && !plan.isCopy(counter);
  }

  private IntStream counters(IntPredicate which) {
    return IntStream.range(0, plan.counters().size()).filter(which);
  }

  private String name(int counter) {
    return plan.counters().get(counter).name();
  }
}
