package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Divergence;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import java.util.List;

/** The summary of a finished {@link MatchTally}. */
record TalliedRun(
    int run,
    List<String> addedCounters,
    List<Divergence> divergences,
    MatchTally tally,
    StatusTally statuses)
    implements RunSummary {

  @Override
  public List<String> anchors() {
    return List.copyOf(tally.anchors);
  }

  @Override
  public Amount withStatus(Status status) {
    return statuses.with(status);
  }

  @Override
  public Amount withheld() {
    return statuses.withheld();
  }

  @Override
  public Amount pairedWithoutValues() {
    return statuses.pairedWithoutValues();
  }

  @Override
  public Amount pairedInBase(Stage stage) {
    return tally.baseByStage.get(stage.ordinal());
  }

  @Override
  public Amount pairedInRun(Stage stage) {
    return tally.runByStage.get(stage.ordinal());
  }

  @Override
  public Amount total() {
    return tally.runTotal;
  }

  @Override
  public double expectedWrongPercent() {
    return tally.expectedWrongPercent();
  }

  @Override
  public double differencePercent() {
    return tally.differencePercent();
  }

  @Override
  public double movedWorkPercent() {
    return 100 * tally.balance.movedShare();
  }

  @Override
  public long pairsAcrossParts() {
    return tally.pairsAcrossParts;
  }

  @Override
  public boolean doesOtherWork() {
    return tally.doesOtherWork();
  }
}
