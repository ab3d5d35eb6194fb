package io.prvfuse.api.internal.counters;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Provenance;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds a base that would have more of a merge's runs checked, since only a shared counter can. */
public final class BetterBase {
  private BetterBase() {}

  /** The number of that run, which is also its position. An earlier merge stays the base. */
  public static Optional<Integer> of(FusedTable fused) {
    if (fused.base().provenance().isPresent()) {
      return Optional.empty();
    }
    List<Provenance.Input> runs = fused.provenance().orElseThrow().inputs();
    long now = checkedBy(runs.get(fused.summary().baseRun() - 1), runs);
    return runs.stream()
        .filter(run -> checkedBy(run, runs) > now)
        .max(Comparator.comparingLong(run -> checkedBy(run, runs)))
        .map(Provenance.Input::run);
  }

  private static long checkedBy(Provenance.Input base, List<Provenance.Input> runs) {
    List<String> mayRepeat =
        base.counters().stream().filter(name -> !CounterKind.of(name).neverRepeats()).toList();
    return runs.stream()
        .filter(
            run -> run.run() != base.run() && run.counters().stream().anyMatch(mayRepeat::contains))
        .count();
  }
}
