package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads all metrics' operands, one burst after another. For use by one thread. */
final class BurstOperands {
  private final List<OperandReader> readers;
  private final BurstTable bursts;
  private final double[][] values;
  private final OperandOrigin[] origins;

  BurstOperands(MetricCalculator calculator, Run run, BurstTable bursts) {
    this.bursts = bursts;
    readers = calculator.operands().stream().map(list -> new OperandReader(run, list)).toList();
    values = calculator.newValues();
    origins = new OperandOrigin[values.length];
  }

  void read(int burst, Part part) {
    read(burst, part, null);
  }

  /** Reads the pieces that ran in a function, or all if it is null. */
  void read(int burst, Part part, @Nullable String function) {
    for (int list = 0; list < values.length; list++) {
      origins[list] = readers.get(list).read(bursts, burst, part, function, values[list]);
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
