package io.prvfuse.report.internal.page;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Divergence;
import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Stage;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.visit.Merge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What went into a merge and how it matched.
 *
 * @param total the base's bursts
 * @param inputs every run, those of an earlier merge included
 */
record Overview(
    int baseRun,
    int ranks,
    int threads,
    Amount total,
    String options,
    List<String> warnings,
    List<String> unfused,
    List<ExpectedError> expectedErrors,
    List<Input> inputs) {
  private static final int MOST_PLACES = 40;
  private static final int MOST_WARNINGS = 50;

  /**
   * One run.
   *
   * @param gives the counters whose values are taken from this run first
   * @param shares its other counters
   * @param statuses the base's bursts in the order of the status codes; none for a plain base
   * @param match absent for the base, and for the runs of an earlier merge
   */
  record Input(
      int run,
      String name,
      List<String> gives,
      List<String> shares,
      List<Amount> statuses,
      @Nullable Match match) {}

  /**
   * How a run was matched.
   *
   * @param total the run's own bursts
   * @param differing the base's bursts whose pair does other work, whatever became of its values
   * @param places its costliest divergences from the base
   * @param placeCount the number of all its divergences
   */
  record Match(
      List<String> anchors,
      boolean doesOtherWork,
      double expectedWrongPercent,
      Amount total,
      Amount differing,
      List<StageShare> stages,
      List<Place> places,
      int placeCount) {}

  /** The pairs of one stage, on both sides. */
  record StageShare(String stage, Amount inBase, Amount inRun) {}

  /** A {@link Divergence}, with its thread as an index into the merge's. */
  record Place(
      CallLabel previous,
      CallLabel next,
      Amount unmatched,
      Amount differing,
      int thread,
      long firstNs) {}

  static Overview of(FusedTable fused) {
    Provenance provenance = fused.provenance().orElseThrow();
    MergeSummary summary = fused.summary();
    Map<Integer, Match> matches = new HashMap<>();
    summary.runs().forEach(run -> matches.put(run.run(), match(run, fused.threads())));
    List<Input> inputs = new ArrayList<>();
    for (Provenance.Input input : provenance.inputs()) {
      Predicate<String> gives = counter -> provenance.runsWith(counter).get(0) == input.run();
      inputs.add(
          new Input(
              input.run(),
              input.name(),
              input.counters().stream().filter(gives).toList(),
              input.counters().stream().filter(gives.negate()).toList(),
              Merge.of(fused).byStatus(input.run()),
              matches.get(input.run())));
    }
    Stream<String> ofTraces =
        Stream.concat(Stream.of(summary.baseRun()), fused.otherRuns().stream())
            .flatMap(run -> fused.run(run).warnings().stream());
    return new Overview(
        summary.baseRun(),
        (int)
            fused.threads().stream()
                .map(id -> List.of(id.application(), id.task()))
                .distinct()
                .count(),
        fused.threads().size(),
        summary.total(),
        provenance.options(),
        Stream.concat(summary.warnings().stream(), ofTraces)
            .distinct()
            .limit(MOST_WARNINGS)
            .toList(),
        summary.unfusedCounters(),
        fused.expectedErrors(),
        inputs);
  }

  private static Match match(RunSummary run, List<ThreadId> threads) {
    return new Match(
        run.anchors(),
        run.doesOtherWork(),
        run.expectedWrongPercent(),
        run.total(),
        run.divergences().stream().map(Divergence::differing).reduce(Amount.ZERO, Amount::plus),
        Arrays.stream(Stage.values())
            .filter(stage -> run.pairedInBase(stage).bursts() > 0)
            .map(
                stage ->
                    new StageShare(stage.label(), run.pairedInBase(stage), run.pairedInRun(stage)))
            .toList(),
        run.divergences().stream().limit(MOST_PLACES).map(place -> place(place, threads)).toList(),
        run.divergences().size());
  }

  private static Place place(Divergence place, List<ThreadId> threads) {
    return new Place(
        CallLabel.of(place.previous()),
        CallLabel.of(place.next()),
        place.unmatched(),
        place.differing(),
        Collections.binarySearch(threads, place.firstThread()),
        place.firstNs());
  }
}
