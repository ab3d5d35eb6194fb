package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.internal.columns.PieceColumns;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Which function one thread runs at each time. */
final class Functions {
  private final IntArrayList stack = new IntArrayList();
  private final LongArrayList changedAt = new LongArrayList();
  private final IntArrayList innermost = new IntArrayList();

  void enter(long timeNs, int function) {
    stack.push(function);
    changedAt.add(timeNs);
    innermost.add(function);
  }

  void leave(long timeNs) {
    if (!stack.isEmpty()) {
      stack.popInt();
      changedAt.add(timeNs);
      innermost.add(stack.isEmpty() ? 0 : stack.topInt());
    }
  }

  /** Gives each piece the function that runs at its beginning. */
  void name(PieceColumns pieces) {
    int change = 0;
    int function = 0;
    for (int piece = 0; piece < pieces.size && !changedAt.isEmpty(); piece++) {
      while (change < changedAt.size() && changedAt.getLong(change) <= pieces.beginNs[piece]) {
        function = innermost.getInt(change++);
      }
      pieces.function[piece] = function;
    }
  }

  /** Gives each Running state that no caller names the site of its function. */
  static void nameStates(BurstBounds bounds, int[] firstPiece, PieceColumns pieces, Sites sites) {
    Int2IntOpenHashMap siteOfFunction = new Int2IntOpenHashMap();
    int[] site = bounds.site();
    for (int burst = 0; burst < bounds.size(); burst++) {
      if (site[burst + 1] == Sites.NONE) {
        int function = pieces.function[firstPiece[burst]];
        if (!siteOfFunction.containsKey(function)) {
          siteOfFunction.put(function, sites.inFunction(function));
        }
        site[burst + 1] = siteOfFunction.get(function);
      }
    }
  }
}
