package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.internal.bursts.PartCounts;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * One thread's heads that wait to be added to their groups. Heads of one group whose counts have
 * the same origins form a batch. Its counts are summed column by column, and each formula then
 * reads its operands once from their total, and not from every head.
 */
final class HeadBatches {
  private static final int NO_BATCH = -1;

  private final BurstColumns bursts;
  private final BurstOperands operands;
  private final OperandSums total;
  private final PartCounts counts;
  private final long[] computeNs;

  /** By counter, each head's count. */
  private final long[][] columns;

  /** The bits of all of a head's counts. */
  private final long[] bits;

  /** Heads with the same number have the same statuses and marks. */
  private final int[] origins;

  private final int[] batchOfHead;
  private final Long2IntOpenHashMap batchOfKey = new Long2IntOpenHashMap();
  private final List<Batch> batches = new ArrayList<>();

  private record Batch(OperandSums group, int firstHead) {}

  HeadBatches(BurstColumns bursts, BurstOperands operands, OperandSums total) {
    this.bursts = bursts;
    this.operands = operands;
    this.total = total;
    counts = operands.newCounts();
    computeNs = ThreadColumns.computeNs(bursts);
    columns = new long[counts.count.length][];
    bits = new long[bursts.size];
    origins = new int[bursts.size];
    batchOfHead = new int[bursts.size];
    Arrays.fill(batchOfHead, NO_BATCH);
    batchOfKey.defaultReturnValue(NO_BATCH);
    bursts.statuses.values().forEach(codes -> tellApart(head -> codes[head]));
    for (int counter : counts.counters) {
      columns[counter] = ThreadColumns.headCounts(bursts, counter);
      noteBits(columns[counter]);
      if (bursts.origins.isOfMerge() && bursts.origins.hasMarks(counter)) {
        tellApart(head -> bursts.origins.mark(counter, head, Part.HEAD));
      }
    }
  }

  /** The heads' counts of one of the operands' counters. */
  long[] column(int counter) {
    return columns[counter];
  }

  /**
   * Takes a head. It is added at once if a count is missing, or so large that a sum could overflow.
   *
   * @param groupNumber tells the group from the thread's others
   */
  void add(int head, OperandSums group, int groupNumber) {
    if (bits[head] >>> Integer.SIZE != 0) {
      counts.read(head, Part.HEAD);
      addNow(1, group);
      return;
    }
    long key = (long) groupNumber << Integer.SIZE | origins[head];
    batchOfHead[head] = batchOfKey.get(key);
    if (batchOfHead[head] == NO_BATCH) {
      batchOfHead[head] = batches.size();
      batchOfKey.put(key, batches.size());
      batches.add(new Batch(group, head));
    }
  }

  /** Adds the waiting heads to their groups and to the total. */
  void flush() {
    long[][] sums = new long[columns.length][];
    for (int counter : counts.counters) {
      sums[counter] = sums(columns[counter]);
    }
    long[] sumsNs = sums(computeNs);
    int[] heads = new int[batches.size()];
    for (int head = 0; head < batchOfHead.length; head++) {
      if (batchOfHead[head] != NO_BATCH) {
        heads[batchOfHead[head]]++;
        batches.get(batchOfHead[head]).group.ranDuring(bursts, head);
      }
    }
    for (int batch = 0; batch < heads.length; batch++) {
      counts.read(batches.get(batch).firstHead, Part.HEAD);
      for (int counter : counts.counters) {
        counts.count[counter] = sums[counter][batch];
      }
      counts.usefulNs = sumsNs[batch];
      addNow(heads[batch], batches.get(batch).group);
    }
  }

  private void addNow(int heads, OperandSums group) {
    operands.read(counts, null);
    group.addHeads(heads, counts.usefulNs, operands);
    group.ranDuring(bursts, counts.burst);
    total.addHeads(heads, counts.usefulNs, operands);
  }

  private long[] sums(long[] column) {
    long[] sums = new long[batches.size()];
    for (int head = 0; head < column.length; head++) {
      if (batchOfHead[head] != NO_BATCH) {
        sums[batchOfHead[head]] += column[head];
      }
    }
    return sums;
  }

  private void noteBits(long[] column) {
    for (int head = 0; head < column.length; head++) {
      bits[head] |= column[head];
    }
  }

  /** Gives heads that differ in one more respect different {@link #origins}. */
  private void tellApart(IntUnaryOperator respect) {
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    long lastKey = -1;
    int number = 0;
    for (int head = 0; head < origins.length; head++) {
      long key = (long) origins[head] << Integer.SIZE | respect.applyAsInt(head);
      if (key != lastKey) {
        numbers.putIfAbsent(key, numbers.size());
        number = numbers.get(key);
        lastKey = key;
      }
      origins[head] = number;
    }
  }
}
