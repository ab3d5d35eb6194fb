package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.api.internal.columns.ThreadColumns;
import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;

/**
 * The counts of one head or tail, and where each came from. Many formulas read the same counters,
 * so these are looked up once. The arrays are by the counter's index.
 */
public final class PartCounts {
  public final BurstColumns bursts;
  public final long[] count;

  /** The run that gave a count, or 0 if it is missing. */
  public final int[] run;

  /** The run whose work a count stands for. It is the base wherever both did the same work. */
  public final int[] work;

  public final boolean[] isEstimate;
  public int burst;
  public Part part = Part.HEAD;
  public long usefulNs;

  /** The counters that it looks up. */
  public final int[] counters;

  private final long[][] columns;
  private final Int2ObjectMap<byte[]> headStatuses = new Int2ObjectArrayMap<>();
  private final Int2ObjectMap<byte[]> tailStatuses = new Int2ObjectArrayMap<>();
  private final Run source;

  private final boolean isMerge;
  private final int baseRun;

  /** It will look up these counters alone. */
  public PartCounts(Run of, BurstColumns bursts, int[] counters) {
    source = of;
    this.bursts = bursts;
    this.counters = counters;
    isMerge = of.provenance().isPresent();
    baseRun = of.provenance().map(Provenance::baseRun).orElse(1);
    count = new long[of.counters().size()];
    columns = new long[count.length][];
    for (int counter : counters) {
      columns[counter] = bursts.pieces.column(counter);
    }
    run = new int[count.length];
    work = new int[count.length];
    isEstimate = new boolean[count.length];
  }

  /** It will look up the same counters as another. */
  public PartCounts(PartCounts like) {
    this(like.source, like.bursts, like.counters);
  }

  public void read(int burst, Part part) {
    this.burst = burst;
    this.part = part;
    usefulNs = bursts.usefulNs(burst, part);
    int lastRun = baseRun;
    int lastWork = baseRun;
    int first = bursts.firstPiece(burst, part);
    int end = bursts.endPiece(burst, part);
    for (int counter : counters) {
      count[counter] = bursts.pieces.sum(columns[counter], first, end);
      if (isMerge) {
        int mark = count[counter] == BurstTable.MISSING ? 0 : mark(counter);
        int origin = mark % Origins.ESTIMATE;
        if (origin != lastRun && origin != 0) {
          lastRun = origin;
          lastWork = origin == baseRun || didBaseWork(origin) ? baseRun : origin;
        }
        run[counter] = origin;
        isEstimate[counter] = mark > Origins.ESTIMATE;
        work[counter] = isEstimate[counter] ? baseRun : lastWork;
      }
    }
  }

  /** Whether a count was measured, on the base's own work. */
  public boolean isMeasuredOnBaseWork(int counter) {
    return count[counter] != BurstTable.MISSING
        && (!isMerge || (!isEstimate[counter] && work[counter] == baseRun));
  }

  private int mark(int counter) {
    return bursts.origins.isOfMerge() ? bursts.origins.mark(counter, burst, part) : 1;
  }

  // A measured value beside estimates, such as a kept copy, was not brought to the base's work.
  private boolean didBaseWork(int other) {
    Int2ObjectMap<byte[]> known = part == Part.HEAD ? headStatuses : tailStatuses;
    byte[] codes = known.get(other);
    if (codes == null) {
      codes = ThreadColumns.statuses(bursts, other, part);
      known.put(other, codes);
    }
    return codes[burst] == Status.CONFIRMED.code() || codes[burst] == Status.UNCHECKED.code();
  }
}
