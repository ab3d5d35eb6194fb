package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.inputs.CounterPlan.Route;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * Moves the values of one source thread onto the base's bursts, head to head and tail to tail. It
 * fills holes only, so the first run that has a value gives it.
 */
final class Transfer {
  private static final int TAIL = -1;

  private final FusedThread target;
  private final BurstColumns source;
  private final ThreadPairs pairs;
  private final int run;
  private final PairRules rules;
  private final PieceMap pieceMap;
  private final List<Route> routes;

  // Nearly all parts are one piece in both runs. These are listed, and then moved column by column.
  private final IntArrayList targetPieces = new IntArrayList();
  private final IntArrayList sourcePieces = new IntArrayList();
  private final IntArrayList heads = new IntArrayList();

  Transfer(
      FusedThread target,
      BurstColumns source,
      ThreadPairs pairs,
      int run,
      PairRules rules,
      PieceMap pieceMap,
      List<Route> routes) {
    this.target = target;
    this.source = source;
    this.pairs = pairs;
    this.run = run;
    this.rules = rules;
    this.pieceMap = pieceMap;
    this.routes =
        routes.stream().filter(route -> source.pieces.counts[route.source()].length > 0).toList();
  }

  /** Sets the status of each of these base bursts, and gives them their pairs' values. */
  void move(IntArrayList bursts, CounterPlan plan) {
    byte[] headCodes = target.headCodes(run);
    byte[] tailCodes = target.tailCodes(run);
    targetPieces.ensureCapacity(bursts.size());
    sourcePieces.ensureCapacity(bursts.size());
    heads.ensureCapacity(bursts.size());
    for (int i = 0; i < bursts.size(); i++) {
      int burst = bursts.getInt(i);
      byte head = rules.head(burst);
      headCodes[burst] = head;
      if (head != PairRules.UNMATCHED) {
        movePart(burst, Part.HEAD, head == PairRules.ESTIMATED);
      }
      if (target.hasTail(burst)) {
        tailCodes[burst] = rules.tail(burst, head);
        if (tailCodes[burst] != PairRules.UNMATCHED) {
          movePart(burst, Part.TAIL, false);
        }
      }
    }
    for (Route route : routes) {
      moveListedPieces(route, plan.providers(route.target()).get(0) != run);
    }
  }

  private void movePart(int burst, Part part, boolean estimated) {
    int pair = pairs.sourceBurst[burst];
    int from = target.firstPiece(burst, part);
    int sourceFrom = source.firstPiece(pair, part);
    if (!estimated
        && target.endPiece(burst, part) == from + 1
        && source.endPiece(pair, part) == sourceFrom + 1
        && target.pieces.isUseful(from) == source.pieces.isUseful(sourceFrom)) {
      targetPieces.add(from);
      sourcePieces.add(sourceFrom);
      heads.add(part == Part.HEAD ? burst : TAIL);
    } else {
      moveThroughMap(burst, part, estimated);
    }
  }

  private void moveListedPieces(Route route, boolean fillsHoles) {
    long[] values = source.pieces.counts[route.source()];
    long[] column = target.writable(route.target());
    int[] to = targetPieces.elements();
    int[] from = sourcePieces.elements();
    int count = targetPieces.size();
    if (!fillsHoles) {
      for (int i = 0; i < count; i++) {
        column[to[i]] = values[from[i]];
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      if (column[to[i]] == BurstTable.MISSING && values[from[i]] != BurstTable.MISSING) {
        column[to[i]] = values[from[i]];
        if (heads.getInt(i) != TAIL) {
          target.setOrigin(route.target(), heads.getInt(i), run);
        }
      }
    }
  }

  private void moveThroughMap(int burst, Part part, boolean estimated) {
    int from = target.firstPiece(burst, part);
    int end = target.endPiece(burst, part);
    int sourceFrom = source.firstPiece(pairs.sourceBurst[burst], part);
    int sourceEnd = source.endPiece(pairs.sourceBurst[burst], part);
    pieceMap.link(from, end, sourceFrom, sourceEnd);
    double factor = estimated && rules.isScaled(burst) ? rules.anchorRatio(burst, part) : 1;
    for (Route route : routes) {
      long[] values = source.pieces.counts[route.source()];
      Coverage known = Coverage.of(target.pieces, target.pieces.counts[route.target()], from, end);
      // If some pieces were measured and the others got a share of this run's total, their sum
      // would be a value that no run measured.
      if (known == Coverage.ALL
          || (known == Coverage.SOME && !pieceMap.isPieceByPiece())
          || Coverage.of(source.pieces, values, sourceFrom, sourceEnd) != Coverage.ALL) {
        continue;
      }
      pieceMap.copy(values, target.writable(route.target()), route.copy() ? 1 : factor);
      if (part == Part.HEAD) {
        target.setOrigin(route.target(), burst, run);
        if (estimated && (!route.copy() || rules.inherited(burst) == PairRules.ESTIMATED)) {
          target.setEstimate(route.target(), burst);
        }
      }
    }
  }
}
