package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.analysis.internal.noise.NoiseTally;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.ListTable;
import java.util.List;
import java.util.Set;

/** What a disturbance does to each counter: the {@link Noise} of quiet runs and of others. */
public final class Disturbance {
  private final List<Effect> effects;

  private Disturbance(List<Effect> effects) {
    this.effects = effects;
  }

  /**
   * The effect on one counter.
   *
   * @param counter its name, or {@code time} for the compute time
   * @param quiet the quiet runs' deviations from their mean
   * @param disturbed the disturbed runs' deviations from theirs; NaN if there is only one
   * @param shiftPercent how much higher the disturbed runs' mean total is than the quiet runs'
   */
  public record Effect(
      String counter, Noise.Spread quiet, Noise.Spread disturbed, double shiftPercent) {
    /** The class of the spread or of the shift, whichever is larger. */
    public NoiseClass disturbedClass() {
      // A steady disturbance moves a counter without spreading it.
      double shift = Math.abs(shiftPercent);
      return NoiseClass.of(disturbed.p90Percent() > shift ? disturbed.p90Percent() : shift);
    }
  }

  /**
   * Compares two sets of runs that were merged together.
   *
   * @param disturbedRuns the numbers of at least one run; at least two others must remain
   */
  public static Disturbance of(FusedTable fused, Set<Integer> disturbedRuns) {
    return of(fused, disturbedRuns, TimeWindow.ALL);
  }

  /** The same for the bursts that begin in a span of the base. */
  public static Disturbance of(FusedTable fused, Set<Integer> disturbedRuns, TimeWindow window) {
    List<Integer> runs = SharedCounter.runsOf(fused);
    if (disturbedRuns.isEmpty()
        || !runs.containsAll(disturbedRuns)
        || runs.size() - disturbedRuns.size() < 2) {
      throw new IllegalArgumentException(
          "of the runs " + runs + ", at least one must be disturbed and two quiet");
    }
    return new Disturbance(
        NoiseTally.measure(Visit.of(fused), disturbedRuns, window).get().stream()
            .map(NoiseTally::effect)
            .toList());
  }

  /** Time first, then each counter that two quiet runs and a disturbed one have. */
  public List<Effect> effects() {
    return effects;
  }

  /** A row for each of {@link #effects()}. */
  public Table table() {
    ListTable table =
        ListTable.of(
            Column.text("counter"),
            Column.decimal("quiet_p90_percent"),
            Column.decimal("disturbed_p90_percent"),
            Column.decimal("shift_percent"),
            Column.text("quiet_class"),
            Column.text("disturbed_class"));
    for (Effect effect : effects) {
      table.add(
          effect.counter(),
          effect.quiet().p90Percent(),
          effect.disturbed().p90Percent(),
          effect.shiftPercent(),
          effect.quiet().noiseClass().label(),
          effect.disturbedClass().label());
    }
    return table;
  }
}
