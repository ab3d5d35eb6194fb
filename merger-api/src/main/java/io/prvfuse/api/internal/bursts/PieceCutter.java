package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.internal.columns.PieceColumns;
import java.util.BitSet;
import java.util.List;

/**
 * Cuts one thread's bursts into pieces at its reads, and into head and tail at the first failed
 * poll. A burst has the events after its beginning, up to and including its end.
 */
final class PieceCutter {
  private static final long NEVER = Long.MAX_VALUE;

  final int[] firstPiece;
  final int[] firstTailPiece;

  private final BurstBounds bounds;
  private final Reads reads;
  private final Polls polls;
  private final BitSet waiting;
  private final PieceColumns pieces;

  /** For each piece, the read at its end. */
  final int[] readOfPiece;

  private int read;
  private int poll;

  /**
   * Makes room for the pieces.
   *
   * @param waiting the bursts that are all tail
   */
  PieceCutter(
      BurstBounds bounds, Reads reads, Polls polls, BitSet waiting, List<String> functions) {
    this.bounds = bounds;
    this.reads = reads;
    this.polls = polls;
    this.waiting = waiting;
    firstPiece = new int[bounds.size() + 1];
    firstTailPiece = new int[bounds.size()];
    readOfPiece = new int[mostPieces()];
    pieces = new PieceColumns(readOfPiece.length, reads.counters(), functions);
  }

  /** Each burst has one piece, and each read or first poll inside it may start another. */
  private int mostPieces() {
    int count = bounds.size() + Math.min(bounds.size(), waiting.cardinality() + polls.size());
    long[] timeNs = reads.timeNs;
    int row = 0;
    for (int burst = 0; burst < bounds.size(); burst++) {
      for (; timeNs[row] < bounds.end()[burst]; row++) {
        count += timeNs[row] > bounds.begin()[burst] ? 1 : 0;
      }
    }
    return count;
  }

  /** The pieces with their times and counts. */
  PieceColumns cut() {
    for (int burst = 0; burst < bounds.size(); burst++) {
      cut(burst, bounds.begin()[burst], bounds.end()[burst]);
    }
    firstPiece[bounds.size()] = pieces.size;
    reads.moveTo(pieces, readOfPiece);
    return pieces;
  }

  /** Takes the counts from the work whose read also covers time in which tracing was off. */
  void forgetUntraced(long[] untracedNs) {
    BitSet rows = reads.covering(untracedNs);
    for (int piece = 0; piece < pieces.size && !rows.isEmpty(); piece++) {
      if (rows.get(readOfPiece[piece]) && pieces.isUseful(piece)) {
        pieces.forgetCounts(piece, piece + 1);
      }
    }
  }

  private void cut(int burst, long begin, long end) {
    long[] timeNs = reads.timeNs;
    while (timeNs[read] <= begin) {
      read++;
    }
    firstPiece[burst] = pieces.size;
    // If no poll shows where the waiting began, the head is empty and all is tail.
    long headEnd = waiting.get(burst) ? begin : Math.min(end, firstPollAfter(begin));
    addPieces(begin, headEnd);
    firstTailPiece[burst] = pieces.size;
    if (headEnd < end) {
      addPieces(headEnd, end);
    }
  }

  private void addPieces(long begin, long end) {
    long[] timeNs = reads.timeNs;
    long from = begin;
    for (; timeNs[read] < end; read++) {
      add(from, timeNs[read], read);
      from = timeNs[read];
    }
    add(from, end, timeNs[read] == end ? read++ : reads.none());
  }

  private void add(long begin, long end, int row) {
    pieces.beginNs[pieces.size] = begin;
    pieces.endNs[pieces.size] = end;
    readOfPiece[pieces.size++] = row;
  }

  private long firstPollAfter(long timeNs) {
    while (poll < polls.size() && (polls.timeNs.getLong(poll) <= timeNs || !polls.isMark(poll))) {
      poll++;
    }
    return poll < polls.size() ? polls.timeNs.getLong(poll) : NEVER;
  }
}
