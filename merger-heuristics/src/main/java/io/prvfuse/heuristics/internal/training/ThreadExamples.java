package io.prvfuse.heuristics.internal.training;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.heads.Hashes;
import java.util.Arrays;

/** Describes the heads and tails of one thread, of the base or of another run, as examples. */
public final class ThreadExamples {
  /** The feature that holds the time for each unit of work. */
  public static final int PACE = 0;

  private static final int TASK = 1;
  private static final int THREAD = 2;
  private static final int PROGRESS = 3;
  private static final int[] NEIGHBOURS = {-2, -1, 1, 2};
  private static final int OWN_FEATURES = 10 + NEIGHBOURS.length;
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
  public record Columns(int anchor, int[] others) {
    public int features() {
      return OWN_FEATURES + others.length;
    }
  }

  public ThreadExamples(BurstColumns bursts, Columns columns) {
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
    return Hashes.of(
        Hashes.of(part.ordinal(), exact(burst, Side.PREVIOUS)), exact(burst, Side.NEXT));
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
        places(burst, part),
        site(burst, Part.TAIL),
        work,
        size,
        features(burst, part, work),
        counts);
  }

  /** The calls' names alone serve where one run has no callers, or other ones. */
  private long[] places(int burst, Part part) {
    Site previous = bursts.site(burst, Side.PREVIOUS);
    Site next = bursts.site(burst, Side.NEXT);
    long kind = part.ordinal();
    return new long[] {
      site(burst, part),
      Hashes.of(kind, exact(burst, Side.PREVIOUS)),
      Hashes.of(Hashes.of(kind + 2, previous.call().hashCode()), next.call().hashCode()),
      kind + 1,
      0
    };
  }

  private float[] features(int burst, Part part, double work) {
    float[] features = new float[columns.features()];
    features[PACE] = log(bursts.usefulNs(burst, part)) - log((long) work);
    features[TASK] = (float) bursts.thread().task();
    features[THREAD] = (float) bursts.thread().thread();
    features[PROGRESS] = (float) burst / (float) bursts.size;
    int at = PROGRESS + 1;
    features[at++] = log((long) work);
    features[at++] = bursts.hasTail(burst) ? 1 : 0;
    for (Side side : SIDES) {
      features[at++] = log(bursts.bytes(burst, side));
      features[at++] = (float) bursts.partner(burst, side);
    }
    for (int step : NEIGHBOURS) {
      // A tail follows its own head.
      int neighbour = burst + (part == Part.TAIL && step < 0 ? step + 1 : step);
      features[at++] =
          neighbour < 0 || neighbour >= bursts.size ? 0 : log(size(neighbour, Part.HEAD));
    }
    for (int counter : columns.others) {
      long count = bursts.count(counter, burst, part);
      features[at++] = count < 0 ? -1 : (float) Math.sqrt((double) count / work);
    }
    return features;
  }

  /** A shared counter's count for each unit of work, from its feature. */
  public static double sharedRate(Example example, int feature) {
    return (double) example.features()[feature] * example.features()[feature];
  }

  public static boolean areOfOneRank(Example a, Example b) {
    return a.features()[TASK] == b.features()[TASK];
  }

  public static int compareByThreadAndTime(Example a, Example b) {
    return Arrays.compare(a.features(), TASK, PROGRESS + 1, b.features(), TASK, PROGRESS + 1);
  }

  private static float log(long value) {
    return value <= 0 ? 0 : (float) Math.log((double) value);
  }

  private long exact(int burst, Side side) {
    Site site = bursts.site(burst, side);
    return Hashes.of(
        site.call().hashCode(), Hashes.of(site.caller().hashCode(), site.stack().hashCode()));
  }
}
