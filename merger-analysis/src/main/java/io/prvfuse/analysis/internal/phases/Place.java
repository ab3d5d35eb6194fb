package io.prvfuse.analysis.internal.phases;

import io.prvfuse.api.Site;
import io.prvfuse.api.internal.columns.BurstColumns;

/**
 * Where a head is in the code.
 *
 * @param function the outlined or user function of its longest piece, or empty
 */
public record Place(Site previous, Site next, String function) {
  Place inFunctionOf(BurstColumns bursts, int burst) {
    int longest = bursts.firstPiece[burst];
    for (int piece = longest + 1; piece < bursts.firstTailPiece[burst]; piece++) {
      longest = bursts.pieces.usefulNs(piece) > bursts.pieces.usefulNs(longest) ? piece : longest;
    }
    String ran = bursts.pieces.function(longest);
    return ran.isEmpty() ? this : new Place(previous, next, ran);
  }
}
