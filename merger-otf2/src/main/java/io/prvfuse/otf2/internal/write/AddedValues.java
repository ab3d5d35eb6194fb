package io.prvfuse.otf2.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.otf2.internal.definitions.Metrics;
import java.util.List;

/**
 * The values of the added metrics along one thread's time. A counter's total grows at the end of
 * each piece. A status or an origin holds from the start of a head or tail, and is 0 between
 * bursts.
 */
final class AddedValues {
  private final BurstColumns bursts;
  private final AddedMetrics.Member[] members;
  private final long[] values;
  private int piece;
  private int burstOfPiece;
  private int burst;
  private int shownBurst = -1;
  private Part shownPart = Part.HEAD;

  AddedValues(BurstColumns bursts, List<AddedMetrics.Member> members) {
    this.bursts = bursts;
    this.members = members.toArray(AddedMetrics.Member[]::new);
    values = new long[this.members.length];
  }

  /**
   * Each member's value at an event. The times must not fall, and the array is used again.
   *
   * @param isExit whether the event leaves a region; only there can a burst of no length begin
   */
  long[] at(long nowNs, boolean isExit) {
    for (; piece < bursts.pieces.size && bursts.pieces.endNs[piece] <= nowNs; piece++) {
      addPiece();
    }
    while (burst < bursts.size
        && bursts.endNs(burst) <= nowNs
        && !(isExit && bursts.beginNs(burst) == nowNs)) {
      burst++;
    }
    if (burst == bursts.size || bursts.beginNs(burst) > nowNs) {
      show(-1, Part.HEAD);
    } else {
      show(
          burst, bursts.hasTail(burst) && nowNs >= bursts.headEndNs(burst) ? Part.TAIL : Part.HEAD);
    }
    return values;
  }

  private void addPiece() {
    while (bursts.firstPiece[burstOfPiece + 1] <= piece) {
      burstOfPiece++;
    }
    show(burstOfPiece, piece < bursts.firstTailPiece[burstOfPiece] ? Part.HEAD : Part.TAIL);
    for (int i = 0; i < members.length; i++) {
      // A counter's origin is the member after it.
      if (members[i].meaning() == Metrics.Meaning.TOTAL && values[i + 1] != 0) {
        values[i] += Math.max(0, bursts.pieces.count(members[i].subject(), piece));
      }
    }
  }

  private void show(int nextBurst, Part part) {
    if (nextBurst == shownBurst && part == shownPart) {
      return;
    }
    shownBurst = nextBurst;
    shownPart = part;
    for (int i = 0; i < members.length; i++) {
      if (members[i].meaning() != Metrics.Meaning.TOTAL) {
        values[i] = nextBurst < 0 ? 0 : mark(members[i]);
      }
    }
  }

  private int mark(AddedMetrics.Member member) {
    int subject = member.subject();
    if (member.meaning() == Metrics.Meaning.STATUS) {
      return bursts.statusIfAny(subject, shownBurst, shownPart).code();
    }
    return bursts.count(subject, shownBurst, shownPart) == BurstTable.MISSING
        ? 0
        : bursts.origins.mark(subject, shownBurst, shownPart);
  }
}
