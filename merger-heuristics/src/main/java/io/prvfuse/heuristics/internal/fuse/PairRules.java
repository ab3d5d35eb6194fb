package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;

/** Decides what the pairs of one base thread with one source thread pass on, and their status. */
public final class PairRules {
  public static final byte CONFIRMED = (byte) Status.CONFIRMED.code();
  public static final byte UNCHECKED = (byte) Status.UNCHECKED.code();
  public static final byte DIFFERS = (byte) Status.DIFFERS.code();
  public static final byte ESTIMATED = (byte) Status.ESTIMATED.code();
  public static final byte UNMATCHED = (byte) Status.UNMATCHED.code();

  private static final double SAME_WAITING = 0.01;

  private final BurstColumns base;
  private final BurstColumns source;
  private final ThreadPairs pairs;
  private final boolean onlyConfirmed;

  private final int baseAnchor;
  private final int sourceAnchor;
  private final long[] baseWork;
  private final byte[][] sourceHeadStatuses;
  private final byte[][] sourceTailStatuses;

  PairRules(
      MergeSettings settings,
      Run baseRun,
      Run sourceRun,
      BurstColumns base,
      BurstColumns source,
      ThreadPairs pairs) {
    this.base = base;
    this.source = source;
    this.pairs = pairs;
    onlyConfirmed = settings.onlyConfirmed();

    baseAnchor = baseRun.counterIndex(pairs.anchor);
    sourceAnchor = sourceRun.counterIndex(pairs.anchor);
    baseWork = baseAnchor < 0 ? new long[0] : ThreadColumns.headCounts(base, baseAnchor);
    sourceHeadStatuses = source.statuses.values().toArray(new byte[0][]);
    sourceTailStatuses = source.tailStatuses.values().toArray(new byte[0][]);
  }

  /** The status code of a paired burst's head; unmatched if it gets no values. */
  public byte head(int burst) {
    byte status = pairs.verdict[burst];
    if (isEmpty(burst)) {
      return UNMATCHED;
    }

    status = (byte) Math.max(status, inherited(burst, Part.HEAD));
    return onlyConfirmed && status != CONFIRMED ? UNMATCHED : status;
  }

  /** Whether a pair has no values to give, as when its run recorded no counters. */
  public boolean isEmpty(int burst) {
    return pairs.verdict[burst] == UNCHECKED && !passesValues(burst, Part.HEAD);
  }

  /** The status code of the tail, given that of the head. */
  byte tail(int burst, byte head) {
    if (onlyConfirmed || head == UNMATCHED || !passesValues(burst, Part.TAIL)) {
      return UNMATCHED;
    }
    double ratio = anchorRatio(burst, Part.TAIL);
    byte own = Math.abs(ratio - 1) > SAME_WAITING ? DIFFERS : UNCHECKED;
    return (byte) Math.max(own, Math.max(pairs.verdict[burst], inherited(burst, Part.TAIL)));
  }

  /** The anchor of the base's head; 0 where it is missing. */
  public long baseWork(int burst) {
    return baseAnchor < 0 ? 0 : Math.max(0, baseWork[burst]);
  }

  /** By how much the anchors of the two heads lie apart; 0 where one is missing. */
  public long workDifference(int burst) {
    long given =
        sourceAnchor < 0 ? -1 : source.count(sourceAnchor, pairs.sourceBurst[burst], Part.HEAD);
    return given < 0 || baseWork(burst) == 0 ? 0 : Math.abs(baseWork(burst) - given);
  }

  /** The base's anchor over the source's; NaN where one is missing. */
  private double anchorRatio(int burst, Part part) {
    if (baseAnchor < 0 || sourceAnchor < 0) {
      return Double.NaN;
    }
    long wanted = base.count(baseAnchor, burst, part);
    long given = source.count(sourceAnchor, pairs.sourceBurst[burst], part);
    return wanted < 0 || given < 0 ? Double.NaN : (double) wanted / given;
  }

  /** The worst status among the values that a merged source holds for the pair. */
  private byte inherited(int burst, Part part) {
    byte worst = CONFIRMED;
    for (byte[] statuses : part == Part.HEAD ? sourceHeadStatuses : sourceTailStatuses) {
      byte status = statuses[pairs.sourceBurst[burst]];
      if (status > worst && status != UNMATCHED) {
        worst = status;
      }
    }
    return worst;
  }

  private boolean passesValues(int burst, Part part) {
    int pair = pairs.sourceBurst[burst];
    int from = source.firstPiece(pair, part);
    int end = source.endPiece(pair, part);
    int baseFrom = base.firstPiece(burst, part);
    int baseEnd = base.endPiece(burst, part);
    if (from == end
        || baseFrom == baseEnd
        || Coverage.hasWork(source.pieces, from, end)
            != Coverage.hasWork(base.pieces, baseFrom, baseEnd)) {
      return false;
    }
    for (long[] column : source.pieces.counts) {
      if (Coverage.of(source.pieces, column, from, end) == Coverage.ALL) {
        return true;
      }
    }
    return false;
  }
}
