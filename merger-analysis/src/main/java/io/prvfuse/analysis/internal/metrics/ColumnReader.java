package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads operands from a run's own columns. In a merge, it also tells which runs they came from. */
final class ColumnReader {
  private static final int NO_RUN = 0;

  private final Operands operands;
  private final int[] columns;
  private final int[][] suppliers;
  private final int baseRun;
  private final BitSet statusRuns = new BitSet();
  private final boolean complete;

  /**
   * A reader of the plain columns, or of what one run gave to a merge.
   *
   * @param onlyRun the run whose values are wanted, or 0 for any
   */
  ColumnReader(Run run, Operands operands, int onlyRun) {
    this.operands = operands;
    Optional<Provenance> provenance = run.provenance();
    baseRun = provenance.map(Provenance::baseRun).orElse(1);
    provenance.ifPresent(merge -> merge.statusRuns().forEach(statusRuns::set));
    columns = new int[operands.counters().size()];
    suppliers = new int[columns.length][];
    for (int i = 0; i < columns.length; i++) {
      String name = operands.counters().get(i);
      List<Integer> runs = provenance.map(merge -> merge.runsWith(name)).orElse(List.of());
      if (runs.isEmpty()) {
        runs = List.of(runOfCopy(name));
      }
      boolean plain = onlyRun == NO_RUN || onlyRun == runs.get(0);
      columns[i] = run.counterIndex(plain ? name : name + "@" + onlyRun);
      suppliers[i] = plain ? runs.stream().mapToInt(n -> n).toArray() : new int[] {onlyRun};
    }
    complete = Arrays.stream(columns).allMatch(column -> column >= 0);
  }

  /** Whether the run has a column for every counter. */
  boolean isComplete() {
    return complete;
  }

  /** Whether one run is the first to supply all operands. */
  boolean hasOneSupplier() {
    IntStream first = Arrays.stream(suppliers).mapToInt(runs -> runs[0]);
    IntStream time = operands.timed() ? IntStream.of(baseRun) : IntStream.empty();
    return complete && IntStream.concat(first, time).distinct().count() <= 1;
  }

  OperandOrigin read(BurstTable bursts, int burst, Part part, double[] values) {
    for (int i = 0; i < columns.length; i++) {
      long count = bursts.count(columns[i], burst, part);
      if (count == BurstTable.MISSING) {
        return OperandOrigin.ABSENT;
      }
      values[i] = (double) count;
    }
    values[operands.timeSlot()] = operands.timed() ? (double) bursts.usefulNs(burst, part) : 0;
    return statusRuns.isEmpty() ? OperandOrigin.ONE_RUN : trace(bursts, burst);
  }

  private OperandOrigin trace(BurstTable bursts, int burst) {
    int common = operands.timed() ? baseRun : NO_RUN;
    boolean crossRun = false;
    boolean estimated = false;
    for (int i = 0; i < columns.length; i++) {
      int origin = bursts instanceof FusedBursts fused ? fused.origin(columns[i], burst) : NO_RUN;
      if (origin != NO_RUN) {
        estimated |= ((FusedBursts) bursts).isEstimate(columns[i], burst);
      } else {
        origin = firstMatched(suppliers[i], bursts, burst);
        estimated |= statusRuns.get(origin) && bursts.status(origin, burst) == Status.ESTIMATED;
      }
      crossRun |= common != NO_RUN && common != origin;
      common = origin;
    }
    return OperandOrigin.of(crossRun, estimated);
  }

  private int firstMatched(int[] runs, BurstTable bursts, int burst) {
    for (int run : runs) {
      if (run == baseRun || !statusRuns.get(run) || bursts.status(run, burst) != Status.UNMATCHED) {
        return run;
      }
    }
    return runs[0];
  }

  private int runOfCopy(String name) {
    return name.matches(".*@[1-9]\\d{0,3}")
        ? Integer.parseInt(name.substring(name.lastIndexOf('@') + 1))
        : baseRun;
  }
}
