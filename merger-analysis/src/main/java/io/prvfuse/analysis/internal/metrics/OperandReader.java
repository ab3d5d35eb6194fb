package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a formula's operands for a burst: all from one run where one measured them all, and else
 * from the fused columns.
 */
public final class OperandReader {
  private final ColumnReader columns;
  private final boolean columnsSuffice;
  private final List<ColumnReader> copies = new ArrayList<>();
  private final @Nullable OperandReader base;
  private final List<Other> others = new ArrayList<>();

  private record Other(int run, OperandReader reader) {}

  public OperandReader(Run run, Operands operands) {
    columns = new ColumnReader(run, operands, 0);
    columnsSuffice = columns.hasOneSupplier();
    if (!columnsSuffice && !operands.timed()) {
      // A merged trace keeps other runs' shared counters on request, but never their times.
      for (Provenance.Input input : run.provenance().map(Provenance::inputs).orElse(List.of())) {
        ColumnReader copy = new ColumnReader(run, operands, input.run());
        if (copy.isComplete()) {
          copies.add(copy);
        }
      }
    }
    if (run instanceof FusedTable fused) {
      OperandReader ofBase = new OperandReader(fused.base(), operands);
      base = ofBase.hasOneRun() ? ofBase : null;
      for (int number : fused.otherRuns()) {
        OperandReader other = new OperandReader(fused.run(number), operands);
        if (other.hasOneRun()) {
          others.add(new Other(number, other));
        }
      }
    } else {
      base = null;
    }
  }

  /** Whether one run recorded all operands. Where it lacks a burst, others may still be mixed. */
  boolean hasOneRun() {
    return columnsSuffice || !copies.isEmpty() || base != null || !others.isEmpty();
  }

  OperandOrigin read(BurstTable bursts, int burst, Part part, double[] values) {
    if (bursts instanceof FusedBursts fused && readSource(fused, burst, part, values)) {
      return OperandOrigin.ONE_RUN;
    }
    for (int i = 0; i < copies.size(); i++) {
      if (copies.get(i).read(bursts, burst, part, values) == OperandOrigin.ONE_RUN) {
        return OperandOrigin.ONE_RUN;
      }
    }
    return columns.read(bursts, burst, part, values);
  }

  private boolean readSource(FusedBursts fused, int burst, Part part, double[] values) {
    if (base != null && base.read(fused.base(), burst, part, values) == OperandOrigin.ONE_RUN) {
      return true;
    }
    for (int i = 0; i < others.size(); i++) {
      int run = others.get(i).run();
      Status status = part == Part.HEAD ? fused.status(run, burst) : fused.tailStatus(run, burst);
      Pairing pairing = fused.pairing(run);
      if (status != Status.UNMATCHED && status != Status.ESTIMATED && pairing.isPaired(burst)) {
        BurstTable source = pairing.sourceTable(burst);
        int pair = pairing.sourceBurst(burst);
        if ((part == Part.HEAD || source.hasTail(pair))
            && others.get(i).reader().read(source, pair, part, values) == OperandOrigin.ONE_RUN) {
          return true;
        }
      }
    }
    return false;
  }
}
