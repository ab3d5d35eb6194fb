package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.internal.bursts.PartCounts;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads all metrics' operands, one burst after another. For use by one thread. */
final class BurstOperands {
  private final OperandReader[] readers;
  private final PartCounts counts;
  private final double[][] values;
  private final OperandOrigin[] origins;

  BurstOperands(MetricCalculator calculator, Run run, BurstTable bursts) {
    readers =
        calculator.operands().stream()
            .map(list -> new OperandReader(run, list))
            .toArray(OperandReader[]::new);
    int[] counters =
        Arrays.stream(readers).flatMapToInt(OperandReader::counters).distinct().sorted().toArray();
    counts = new PartCounts(run, (BurstColumns) bursts, counters);
    values = calculator.newValues();
    origins = new OperandOrigin[values.length];
  }

  /** Room for the counts that the operands need. */
  PartCounts newCounts() {
    return new PartCounts(counts);
  }

  void read(int burst, Part part) {
    counts.read(burst, part);
    read(counts, null);
  }

  /** Reads the pieces that ran in a function, or all if it is null. */
  void read(PartCounts from, @Nullable String function) {
    for (int list = 0; list < values.length; list++) {
      origins[list] = readers[list].read(from, function, values[list]);
    }
  }

  /** The operands of the last burst, by list. The next read overwrites them. */
  double[][] values() {
    return values;
  }

  /** Where a list of the last burst came from. */
  OperandOrigin origin(int list) {
    return origins[list];
  }
}
