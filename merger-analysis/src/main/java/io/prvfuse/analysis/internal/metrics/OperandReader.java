package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.internal.bursts.PartCounts;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a formula's operands for a burst. It uses only what a merged trace keeps, and never the
 * runs behind a merge, so that a merge and its trace give the same metrics.
 */
final class OperandReader {
  private final Operands operands;
  private final int[] columns;
  // For each run whose copies of shared counters were kept, the columns with its own values.
  private final List<int[]> copies = new ArrayList<>();
  private final boolean isMerge;
  private final int baseRun;
  private final boolean baseRecordedAll;

  OperandReader(Run run, Operands operands) {
    this.operands = operands;
    List<String> names = operands.counters();
    columns = names.stream().mapToInt(run::counterIndex).toArray();
    Optional<Provenance> merge = run.provenance();
    isMerge = merge.isPresent();
    baseRun = merge.map(Provenance::baseRun).orElse(1);
    boolean inBase = !isMerge;
    for (Provenance.Input input : merge.map(Provenance::inputs).orElse(List.of())) {
      if (input.counters().containsAll(names)) {
        inBase |= input.run() == baseRun;
        int[] own = names.stream().mapToInt(name -> columnOf(run, name, input.run())).toArray();
        if (!Arrays.equals(own, columns)) {
          copies.add(own);
        }
      }
    }
    baseRecordedAll = inBase;
  }

  private static int columnOf(Run run, String counter, int number) {
    int copy = run.counterIndex(counter + "@" + number);
    return copy >= 0 ? copy : run.counterIndex(counter);
  }

  /** The indices of all counters that this may read. */
  IntStream counters() {
    return Stream.concat(Stream.of(columns), copies.stream()).flatMapToInt(Arrays::stream);
  }

  /**
   * Fills in the values, and the useful time that they were counted in.
   *
   * @param function takes only the pieces that ran in this function; null takes all
   */
  OperandOrigin read(PartCounts counts, @Nullable String function, double[] values) {
    OperandOrigin origin = read(columns, counts, function, values);
    if (origin == OperandOrigin.ONE_RUN) {
      return origin;
    }
    for (int copy = 0; copy < copies.size(); copy++) {
      if (read(copies.get(copy), counts, function, values) == OperandOrigin.ONE_RUN) {
        return OperandOrigin.ONE_RUN;
      }
    }
    if (origin == OperandOrigin.ABSENT) {
      return baseRecordedAll ? readPieces(counts, function, values) : origin;
    }
    return copies.isEmpty() ? origin : read(columns, counts, function, values);
  }

  private OperandOrigin read(
      int[] from, PartCounts counts, @Nullable String function, double[] values) {
    for (int i = 0; i < from.length; i++) {
      long count = counts.count[from[i]];
      if (count == BurstTable.MISSING) {
        return OperandOrigin.ABSENT;
      }
      values[i] = (double) count;
    }
    values[operands.timeSlot()] = (double) counts.usefulNs;
    if (function != null) {
      sumPieces(from, counts, function, values);
    }
    return isMerge ? originOf(from, counts) : OperandOrigin.ONE_RUN;
  }

  /**
   * Operands fit together if they all count the base's work, or all that of one other run. The
   * terms of a total are not set against each other, so they may come from any run.
   */
  private OperandOrigin originOf(int[] from, PartCounts counts) {
    int firstRun = operands.timed() ? baseRun : 0;
    int firstWork = firstRun;
    boolean crossRun = false;
    boolean estimated = false;
    for (int column : from) {
      if (firstRun == 0) {
        firstRun = counts.run[column];
        firstWork = counts.work[column];
      }
      if (counts.work[column] != firstWork && !operands.onlyAdded()) {
        return OperandOrigin.OTHER_WORK;
      }
      crossRun |= counts.run[column] != firstRun;
      estimated |= counts.isEstimate[column];
    }
    return OperandOrigin.of(crossRun, estimated);
  }

  /** Where counter sets rotate within a burst, only some of its pieces have all the operands. */
  private OperandOrigin readPieces(PartCounts counts, @Nullable String function, double[] values) {
    for (int column : columns) {
      int run = counts.run[column];
      if ((run != 0 && run != baseRun) || counts.isEstimate[column]) {
        return OperandOrigin.ABSENT;
      }
    }
    sumPieces(columns, counts, function, values);
    return values[operands.timeSlot()] > 0 ? OperandOrigin.SOME_PIECES : OperandOrigin.ABSENT;
  }

  private void sumPieces(
      int[] from, PartCounts counts, @Nullable String function, double[] values) {
    Arrays.fill(values, 0);
    Pieces pieces = counts.bursts.pieces();
    int end = counts.bursts.endPiece(counts.burst, counts.part);
    for (int piece = counts.bursts.firstPiece(counts.burst, counts.part); piece < end; piece++) {
      boolean wanted = function == null || function.equals(pieces.function(piece));
      if (wanted && pieces.isUseful(piece) && hasAll(from, pieces, piece)) {
        for (int i = 0; i < from.length; i++) {
          values[i] += (double) pieces.count(from[i], piece);
        }
        values[operands.timeSlot()] += (double) pieces.usefulNs(piece);
      }
    }
  }

  private static boolean hasAll(int[] from, Pieces pieces, int piece) {
    for (int column : from) {
      if (pieces.count(column, piece) == BurstTable.MISSING) {
        return false;
      }
    }
    return true;
  }
}
