package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.columns.PieceColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Says which of a source's pieces go to which of the base's, for one part of one pair at a time.
 *
 * <p>A stretch is a row of pieces that only samples separate. If both parts have the same
 * stretches, each stretch gets the values of its twin; otherwise the part is treated as a whole.
 * Values that cannot go piece by piece are spread over the base's pieces, keeping their total.
 * Counts from the Running state go only to pieces in that state, and other counts to the other
 * pieces.
 */
final class PieceMap {
  private static final int LINK = 4;
  private static final double SAME_CUT = 0.01;

  private final PieceColumns base;
  private final PieceColumns source;
  private final long[] baseAnchor;
  private final long[] sourceAnchor;

  /** For each link: the base's first piece and end, and the source's. */
  private final IntArrayList links = new IntArrayList();

  /** The anchors are columns of these pieces, and may be empty. */
  PieceMap(PieceColumns base, long[] baseAnchor, PieceColumns source, long[] sourceAnchor) {
    this.base = base;
    this.source = source;
    this.baseAnchor = baseAnchor;
    this.sourceAnchor = sourceAnchor;
  }

  /** Links the pieces of a part, and forgets the part before. */
  void link(int baseFrom, int baseEnd, int sourceFrom, int sourceEnd) {
    links.clear();
    int a = baseFrom;
    int b = sourceFrom;
    while (a < baseEnd && b < sourceEnd && sameKind(a, b)) {
      int nextA = stretchEnd(base, a, baseEnd);
      int nextB = stretchEnd(source, b, sourceEnd);
      if (nextA - a == nextB - b && cutAlike(a, b, nextA - a)) {
        for (int i = 0; a + i < nextA; i++) {
          add(a + i, a + i + 1, b + i, b + i + 1);
        }
      } else {
        add(a, nextA, b, nextB);
      }
      a = nextA;
      b = nextB;
    }
    if (a < baseEnd || b < sourceEnd) {
      links.clear();
      add(baseFrom, baseEnd, sourceFrom, sourceEnd);
    }
  }

  /** Whether every piece has its twin. */
  boolean isPieceByPiece() {
    int[] link = links.elements();
    for (int at = 0; at < links.size(); at += LINK) {
      if (link[at + 1] - link[at] != 1 || link[at + 3] - link[at + 2] != 1) {
        return false;
      }
    }
    return true;
  }

  /** Gives the linked pieces that have no value the source's values. */
  void copy(long[] from, long[] to) {
    int[] link = links.elements();
    for (int at = 0; at < links.size(); at += LINK) {
      spread(total(from, link[at + 2], link[at + 3], true), to, at, true);
      spread(total(from, link[at + 2], link[at + 3], false), to, at, false);
    }
  }

  private void add(int baseFrom, int baseEnd, int sourceFrom, int sourceEnd) {
    links.add(baseFrom);
    links.add(baseEnd);
    links.add(sourceFrom);
    links.add(sourceEnd);
  }

  private boolean sameKind(int a, int b) {
    return base.isUseful(a) == source.isUseful(b) && base.function(a).equals(source.function(b));
  }

  private static int stretchEnd(PieceColumns pieces, int first, int end) {
    int next = first + 1;
    while (next < end
        && pieces.continuesState(next)
        && pieces.function[next] == pieces.function[first]
        && pieces.isUseful(next) == pieces.isUseful(first)) {
      next++;
    }
    return next;
  }

  /** Whether two stretches are cut at the same points of the work, and not just equally often. */
  private boolean cutAlike(int a, int b, int length) {
    boolean anchored =
        Coverage.of(base, baseAnchor, a, a + length) == Coverage.ALL
            && Coverage.of(source, sourceAnchor, b, b + length) == Coverage.ALL;
    for (int i = 0; i < length && length > 1; i++) {
      long ours = anchored ? baseAnchor[a + i] : base.endNs[a + i] - base.beginNs[a + i];
      long theirs = anchored ? sourceAnchor[b + i] : source.endNs[b + i] - source.beginNs[b + i];
      // Timers cut every run into pieces of nearly one length, so only equal times tell anything.
      if (Math.abs(ours - theirs) > (anchored ? SAME_CUT * Math.max(ours, theirs) : 0)) {
        return false;
      }
    }
    return true;
  }

  private long total(long[] column, int from, int end, boolean useful) {
    long sum = BurstTable.MISSING;
    for (int piece = from; piece < end; piece++) {
      if (source.isUseful(piece) == useful) {
        sum = Math.max(sum, 0) + column[piece];
        if (column[piece] == BurstTable.MISSING || sum < 0) {
          return BurstTable.MISSING;
        }
      }
    }
    return sum;
  }

  private void spread(long total, long[] to, int link, boolean useful) {
    if (total == BurstTable.MISSING) {
      return;
    }

    int from = links.getInt(link);
    int end = links.getInt(link + 1);
    boolean byAnchor = end - from > 1 && weight(from, end, useful, true) > 0;
    double whole = weight(from, end, useful, byAnchor);
    double passed = 0;
    long given = 0;
    for (int piece = from; piece < end; piece++) {
      if (base.isUseful(piece) == useful) {
        // Rounding the running sum, and not each share, keeps the total.
        passed += weight(piece, piece + 1, useful, byAnchor);
        long due = passed >= whole ? total : Math.min(total, Math.round(total * (passed / whole)));
        if (to[piece] == BurstTable.MISSING) {
          to[piece] = due - given;
        }
        given = due;
      }
    }
  }

  /** The anchor or the time of the base's pieces of one kind; -1 if the anchor is missing. */
  private double weight(int from, int end, boolean useful, boolean byAnchor) {
    double sum = 0;
    for (int piece = from; piece < end; piece++) {
      if (base.isUseful(piece) != useful) {
        continue;
      }
      if (!byAnchor) {
        sum += useful ? base.usefulNs[piece] : base.endNs[piece] - base.beginNs[piece];
      } else if (baseAnchor.length == 0 || baseAnchor[piece] == BurstTable.MISSING) {
        return -1;
      } else {
        sum += (double) baseAnchor[piece];
      }
    }
    return sum;
  }
}
