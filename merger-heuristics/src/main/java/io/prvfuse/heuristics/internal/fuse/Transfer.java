package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.heuristics.internal.inputs.CounterPlan.Route;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * Moves the values of one source thread onto the base's bursts, head to head and tail to tail. It
 * leaves the base's own values alone, and replaces another run's only if it is the better source.
 */
final class Transfer {
  private final FusedThread target;
  private final BurstColumns source;
  private final ThreadPairs pairs;
  private final int run;
  private final PairRules rules;
  private final PieceMap pieceMap;
  private final List<Route> routes;

  // Nearly all parts are one piece in both runs. These are listed, and then moved column by column.
  private int[] targetPieces = {};
  private int[] sourcePieces = {};
  private int[] listedBursts = {};
  private int listed;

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
  void move(IntArrayList bursts) {
    byte[] headCodes = target.codes(run, Part.HEAD);
    byte[] tailCodes = target.codes(run, Part.TAIL);
    int mostParts = Math.min(2 * bursts.size(), target.pieces.size);
    targetPieces = new int[mostParts];
    sourcePieces = new int[mostParts];
    listedBursts = new int[mostParts];
    for (int i = 0; i < bursts.size(); i++) {
      int burst = bursts.getInt(i);
      byte head = rules.head(burst);
      headCodes[burst] = head;
      if (head != PairRules.UNMATCHED) {
        movePart(burst, Part.HEAD, head == PairRules.ESTIMATED);
      } else if (!rules.isEmpty(burst)) {
        target.withheld(run).set(burst);
      }
      if (target.hasTail(burst)) {
        tailCodes[burst] = rules.tail(burst, head);
        if (tailCodes[burst] != PairRules.UNMATCHED) {
          movePart(burst, Part.TAIL, tailCodes[burst] == PairRules.ESTIMATED);
        }
      }
    }
    routes.forEach(this::moveListedPieces);
  }

  private void movePart(int burst, Part part, boolean estimated) {
    int pair = pairs.sourceBurst[burst];
    int from = target.firstPiece(burst, part);
    int sourceFrom = source.firstPiece(pair, part);
    if (!estimated
        && target.endPiece(burst, part) == from + 1
        && source.endPiece(pair, part) == sourceFrom + 1
        && target.pieces.isUseful(from) == source.pieces.isUseful(sourceFrom)) {
      targetPieces[listed] = from;
      sourcePieces[listed] = sourceFrom;
      listedBursts[listed++] = burst;
    } else {
      moveThroughMap(burst, part, estimated);
    }
  }

  private void moveListedPieces(Route route) {
    int counter = route.target();
    long[] values = source.pieces.counts[route.source()];
    long[] column = target.writable(counter);
    int[] to = targetPieces;
    int[] from = sourcePieces;
    int count = listed;
    if (target.origins.providers(counter)[0] == run) {
      for (int i = 0; i < count; i++) {
        column[to[i]] = values[from[i]];
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      int burst = listedBursts[i];
      Part part = to[i] < target.firstTailPiece[burst] ? Part.HEAD : Part.TAIL;
      if (values[from[i]] != BurstTable.MISSING
          && (column[to[i]] == BurstTable.MISSING
              || target.isBetterSource(run, counter, burst, part))) {
        column[to[i]] = values[from[i]];
        target.origins.set(counter, burst, part, run);
      }
    }
  }

  private void moveThroughMap(int burst, Part part, boolean estimated) {
    int from = target.firstPiece(burst, part);
    int end = target.endPiece(burst, part);
    int sourceFrom = source.firstPiece(pairs.sourceBurst[burst], part);
    int sourceEnd = source.endPiece(pairs.sourceBurst[burst], part);
    pieceMap.link(from, end, sourceFrom, sourceEnd);

    for (Route route : routes) {
      int counter = route.target();
      long[] values = source.pieces.counts[route.source()];
      if (Coverage.of(source.pieces, values, sourceFrom, sourceEnd) != Coverage.ALL) {
        continue;
      }
      boolean replaces =
          Coverage.of(target.pieces, target.pieces.counts[counter], from, end) == Coverage.ALL
              && target.isBetterSource(run, counter, burst, part);
      long[] kept = replaces ? target.own(counter) : target.pieces.counts[counter];
      Coverage known = Coverage.of(target.pieces, kept, from, end);
      // If some pieces were measured and the others got a share of this run's total, their sum
      // would be a value that no run measured.
      if (known == Coverage.ALL || (known == Coverage.SOME && !pieceMap.isPieceByPiece())) {
        continue;
      }
      if (replaces) {
        target.clear(counter, burst, part);
      }
      pieceMap.copy(values, target.writable(counter));

      target.origins.set(counter, burst, part, estimated ? run + Origins.ESTIMATE : run);
    }
  }
}
