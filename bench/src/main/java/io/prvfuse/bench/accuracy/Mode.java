package io.prvfuse.bench.accuracy;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.Strategy;
import java.util.List;
import java.util.function.Function;

/**
 * A way of merging that gets a score.
 *
 * @param title the heading of its column
 * @param blind whether the base loses its anchor too, so that the runs share no counter
 */
record Mode(String title, boolean blind, Function<Runs, FusedTable> merge) {
  /** The columns of the manual's accuracy table. */
  static final List<Mode> OF_MANUAL =
      List.of(
          of("`paper`", false, Fusion.builder().strategy(Strategy.PAPER)),
          of("`auto`", false, Fusion.builder()),
          of("`--only-confirmed`", false, Fusion.builder().onlyConfirmed(true)),
          of("no anchor", true, Fusion.builder()),
          of("`--scale`", false, Fusion.builder().scale(true)));

  /** A poor match is scored like any other, so the fusion is told to refuse none. */
  static Mode of(String title, boolean blind, Fusion.Builder fusion) {
    return new Mode(title, blind, fusion.minMatchPercent(0).build()::fuse);
  }

  /** The shares of one program's work whose hidden counters of work come back right or wrong. */
  Holdout.Shares score(Runs repeats, double tolerancePercent) {
    Holdout.Builder holdout = Holdout.builder().tolerancePercent(tolerancePercent);
    return (blind ? holdout.noAnchor() : holdout)
        .score(repeats, merge).scores().stream()
            .filter(score -> score.counter().equals(Holdout.ALL_WORK_COUNTERS))
            .map(Holdout.Score::work)
            .findFirst()
            .orElseThrow(
                () ->
                    new PrvfuseException(
                        repeats.list().get(0).path(),
                        "the repeats share no counter of work that could be hidden.",
                        "Record them with a counter such as PAPI_LD_INS or PAPI_BR_INS."));
  }
}
