package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Presents each Running state of a thread as the head of a burst, so that the same columns can be
 * written for it. Its calls are those of the real burst around it. A failed poll splits a state in
 * two, because heads and tails are never mixed.
 */
final class RunningStates implements BurstTable {
  private final BurstTable bursts;
  private final Pieces pieces;
  private final IntArrayList owner = new IntArrayList();
  private final IntArrayList first = new IntArrayList();
  private final IntArrayList end = new IntArrayList();

  RunningStates(BurstTable bursts) {
    this.bursts = bursts;
    pieces = bursts.pieces();
    for (int burst = 0; burst < bursts.size(); burst++) {
      addStates(burst, Part.HEAD);
      addStates(burst, Part.TAIL);
    }
  }

  private void addStates(int burst, Part part) {
    boolean open = false;
    for (int piece = bursts.firstPiece(burst, part);
        piece < bursts.endPiece(burst, part);
        piece++) {
      if (!pieces.isUseful(piece)) {
        open = false;
      } else if (open && pieces.continuesState(piece)) {
        end.set(end.size() - 1, piece + 1);
      } else {
        owner.add(burst);
        first.add(piece);
        end.add(piece + 1);
        open = true;
      }
    }
  }

  int burst(int state) {
    return owner.getInt(state);
  }

  Part part(int state) {
    return first.getInt(state) < bursts.endPiece(burst(state), Part.HEAD) ? Part.HEAD : Part.TAIL;
  }

  /** The function of the state's longest piece that has one, or empty. */
  String function(int state) {
    String function = "";
    long longest = -1;
    for (int piece = first.getInt(state); piece < end.getInt(state); piece++) {
      if (!pieces.function(piece).isEmpty() && pieces.usefulNs(piece) > longest) {
        function = pieces.function(piece);
        longest = pieces.usefulNs(piece);
      }
    }
    return function;
  }

  @Override
  public ThreadId thread() {
    return bursts.thread();
  }

  @Override
  public int size() {
    return owner.size();
  }

  @Override
  public long beginNs(int state) {
    return pieces.beginNs(first.getInt(state));
  }

  @Override
  public long endNs(int state) {
    return pieces.endNs(end.getInt(state) - 1);
  }

  @Override
  public long headEndNs(int state) {
    return endNs(state);
  }

  @Override
  public boolean hasTail(int state) {
    return false;
  }

  @Override
  public long usefulNs(int state, Part part) {
    long sum = 0;
    for (int piece = firstPiece(state, part); piece < endPiece(state, part); piece++) {
      sum += pieces.usefulNs(piece);
    }
    return sum;
  }

  @Override
  public int region(int state) {
    return bursts.region(burst(state));
  }

  @Override
  public Site site(int state, Side side) {
    return bursts.site(burst(state), side);
  }

  @Override
  public long bytes(int state, Side side) {
    return bursts.bytes(burst(state), side);
  }

  @Override
  public int partner(int state, Side side) {
    return bursts.partner(burst(state), side);
  }

  @Override
  public long count(int counter, int state, Part part) {
    long sum = part == Part.HEAD ? 0 : MISSING;
    for (int piece = firstPiece(state, part); piece < endPiece(state, part); piece++) {
      long count = pieces.count(counter, piece);
      sum += count;
      if (count == MISSING || sum < 0) {
        return MISSING;
      }
    }
    return sum;
  }

  @Override
  public Pieces pieces() {
    return pieces;
  }

  @Override
  public int firstPiece(int state, Part part) {
    return (part == Part.HEAD ? first : end).getInt(state);
  }

  @Override
  public int endPiece(int state, Part part) {
    return end.getInt(state);
  }

  @Override
  public Status status(int run, int state) {
    return bursts.status(run, burst(state));
  }

  @Override
  public Status status(int run, int state, Part part) {
    return part == Part.HEAD ? bursts.status(run, burst(state), part(state)) : Status.UNMATCHED;
  }

  @Override
  public int origin(int counter, int state, Part part) {
    return part == Part.HEAD ? bursts.origin(counter, burst(state), part(state)) : 0;
  }

  @Override
  public boolean isEstimate(int counter, int state, Part part) {
    return part == Part.HEAD && bursts.isEstimate(counter, burst(state), part(state));
  }
}
