package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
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
    counts = new PartCounts(run, bursts, counters);
    values = calculator.newValues();
    origins = new OperandOrigin[values.length];
  }

  void read(int burst, Part part) {
    counts.read(burst, part);
    narrowTo(null);
  }

  /** Keeps the pieces of the last burst that ran in a function, or all if it is null. */
  void narrowTo(@Nullable String function) {
    for (int list = 0; list < values.length; list++) {
      origins[list] = readers[list].read(counts, function, values[list]);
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
