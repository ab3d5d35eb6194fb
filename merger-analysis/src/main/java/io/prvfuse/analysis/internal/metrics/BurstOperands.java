package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import java.util.List;

/** Reads all metrics' operands, one burst after another. For use by one thread. */
public final class BurstOperands {
  private final List<OperandReader> readers;
  private final BurstTable bursts;
  private final double[][] values;
  private final OperandOrigin[] readings;

  public BurstOperands(
      MetricCalculator calculator, List<OperandReader> readers, BurstTable bursts) {
    this.readers = readers;
    this.bursts = bursts;
    values = calculator.newValues();
    readings = new OperandOrigin[values.length];
  }

  public void read(int burst, Part part) {
    for (int list = 0; list < values.length; list++) {
      readings[list] = readers.get(list).read(bursts, burst, part, values[list]);
    }
  }

  /** The operands of the last burst, by list. The next read overwrites them. */
  public double[][] values() {
    return values;
  }

  /** Where each list came from. The next read overwrites them. */
  public OperandOrigin[] readings() {
    return readings;
  }
}
