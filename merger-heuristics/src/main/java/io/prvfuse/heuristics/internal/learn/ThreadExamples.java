package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/** Describes the heads and tails of one thread, of the base or of another run, as examples. */
public final class ThreadExamples {
  /** The trait that holds the time for each unit of work. */
  static final int PACE = 0;

  private static final int TASK = 1;
  private static final int THREAD = 2;
  private static final int PROGRESS = 3;
  private static final int[] NEIGHBOURS = {-2, -1, 1, 2};
  private static final int OWN_TRAITS = 10 + NEIGHBOURS.length;
  private static final Side[] SIDES = Side.values();
  private static final long[] NO_COUNTS = {};

  private final BurstColumns bursts;
  private final Columns columns;

  /**
   * Where a run keeps the counters that it shares with the other.
   *
   * @param anchor the counter that measures the work, or -1 if only the time can
   * @param others the other shared counters
   */
  @SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
  record Columns(int anchor, int[] others) {
    int traits() {
      return OWN_TRAITS + others.length;
    }
  }

  ThreadExamples(BurstColumns bursts, Columns columns) {
    this.bursts = bursts;
    this.columns = columns;
  }

  /** The part's anchor, or its time if there is no anchor. It is negative if it is missing. */
  public long size(int burst, Part part) {
    return columns.anchor < 0
        ? bursts.usefulNs(burst, part)
        : bursts.count(columns.anchor, burst, part);
  }

  /** The key of the part's exact site. */
  public long site(int burst, Part part) {
    return key(
        key(part.ordinal(), exact(bursts.site(burst, Side.PREVIOUS))),
        exact(bursts.site(burst, Side.NEXT)));
  }

  /** A part whose counts are to be estimated. */
  public Example question(int burst, Part part) {
    return describe(burst, part, NO_COUNTS);
  }

  /** A part with the counts that were measured on it. */
  public Example withCounts(int burst, Part part) {
    long[] counts = new long[bursts.pieces.counts.length];
    Arrays.setAll(
        counts,
        counter ->
            isMeasured(counter, burst, part)
                ? bursts.count(counter, burst, part)
                : BurstTable.MISSING);
    return describe(burst, part, counts);
  }

  /** A run may be a merge itself, and hold estimates or the values of other work. */
  private boolean isMeasured(int counter, int burst, Part part) {
    if (!bursts.origins.isOfMerge()) {
      return true;
    }
    int origin = bursts.origin(counter, burst, part);
    return origin != 0
        && !bursts.isEstimate(counter, burst, part)
        && (origin == bursts.baseOfMerge
            || bursts.statusIfAny(origin, burst, part).code() <= Status.UNCHECKED.code());
  }

  private Example describe(int burst, Part part, long[] counts) {
    double size = (double) Math.max(1, size(burst, part));
    double work = columns.anchor < 0 ? 1 : size;
    return new Example(
        places(burst, part), site(burst, Part.TAIL), work, size, traits(burst, part, work), counts);
  }

  /** The calls' names alone serve where one run has no callers, or other ones. */
  private long[] places(int burst, Part part) {
    Site previous = bursts.site(burst, Side.PREVIOUS);
    Site next = bursts.site(burst, Side.NEXT);
    long kind = part.ordinal();
    return new long[] {
      site(burst, part),
      key(kind, exact(previous)),
      key(key(kind + 2, previous.call().hashCode()), next.call().hashCode()),
      kind + 1,
      0
    };
  }

  private float[] traits(int burst, Part part, double work) {
    float[] traits = new float[columns.traits()];
    traits[PACE] = log(bursts.usefulNs(burst, part)) - log((long) work);
    traits[TASK] = (float) bursts.thread().task();
    traits[THREAD] = (float) bursts.thread().thread();
    traits[PROGRESS] = (float) burst / (float) bursts.size;
    int at = PROGRESS + 1;
    traits[at++] = log((long) work);
    traits[at++] = bursts.hasTail(burst) ? 1 : 0;
    for (Side side : SIDES) {
      traits[at++] = log(bursts.bytes(burst, side));
      traits[at++] = (float) bursts.partner(burst, side);
    }
    for (int step : NEIGHBOURS) {
      // A tail follows its own head.
      int neighbour = burst + (part == Part.TAIL && step < 0 ? step + 1 : step);
      traits[at++] =
          neighbour < 0 || neighbour >= bursts.size ? 0 : log(size(neighbour, Part.HEAD));
    }
    for (int counter : columns.others) {
      long count = bursts.count(counter, burst, part);
      traits[at++] = count < 0 ? -1 : (float) Math.sqrt((double) count / work);
    }
    return traits;
  }

  static int compareByThreadAndTime(Example a, Example b) {
    return Arrays.compare(a.traits(), TASK, PROGRESS + 1, b.traits(), TASK, PROGRESS + 1);
  }

  private static float log(long value) {
    return value <= 0 ? 0 : (float) Math.log((double) value);
  }

  private static long exact(Site site) {
    return key(site.call().hashCode(), key(site.caller().hashCode(), site.stack().hashCode()));
  }

  static long key(long first, long second) {
    return HashCommon.murmurHash3(first * 0x9E3779B97F4A7C15L + second + 1);
  }
}
