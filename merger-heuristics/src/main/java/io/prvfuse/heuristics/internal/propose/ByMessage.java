package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.Stage;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.BitSet;
import java.util.List;

/** Proposes the heads beside the calls that post or complete the same message in both runs. */
final class ByMessage {
  private static final int NONE = ThreadPairs.NONE;

  private final Likeness likeness;

  /** For each call, the other run's call that handles the same messages, or none. */
  private final int[] twins;

  private final int[] doubtful;

  ByMessage(BurstColumns base, BurstColumns other, List<Stretch> regions, Likeness likeness) {
    this.likeness = likeness;
    Channels channels = Channels.of(base, other, regions);
    twins = twinCalls(base, other, channels.twins);
    doubtful = twinCalls(base, other, channels.doubtful);
  }

  /** Where the region is orderly, a channel that the runs use in other ways has merely slipped. */
  void propose(int a, boolean orderly, Candidates table) {
    Sides sides = likeness.sides;
    int after = twins[a];
    if (exists(after) && sides.base.callBefore[a] == sides.other.callBefore[after]) {
      table.add(a, after, Stage.MESSAGE, Tuning.AFTER_MESSAGE);
    }
    // The work follows a message, so the head before one is less surely the same.
    if (Tuning.BEFORE_MESSAGE && twins[a + 1] - 1 != after) {
      proposeIfLikely(a, twins[a + 1] - 1, table);
    }
    if (Tuning.UNEVEN_CHANNELS && !orderly && after == NONE) {
      proposeIfLikely(a, doubtful[a], table);
    }
  }

  private void proposeIfLikely(int a, int b, Candidates table) {
    if (exists(b) && likeness.sides.sameSite(a, b) && likeness.bits(a, b) >= Tuning.LEAST_BITS) {
      table.add(a, b, Stage.MESSAGE, 0);
    }
  }

  private boolean exists(int b) {
    return b >= 0 && b < likeness.sides.other.size;
  }

  private static int[] twinCalls(BurstColumns base, BurstColumns other, int[] twinMessages) {
    int[] twins = ThreadPairs.noPairs(base.size + 1);
    MessageColumns ours = base.messages();
    MessageColumns theirs = other.messages();
    BitSet split = new BitSet();
    for (int message = 0; message < ours.size; message++) {
      int same = twinMessages[message];
      if (same != NONE) {
        link(twins, ours.postCall[message], theirs.postCall[same], split);
        link(twins, ours.doneCall[message], theirs.doneCall[same], split);
      }
    }
    // A call whose messages went to several calls has no twin.
    split.stream().forEach(call -> twins[call] = NONE);
    return twins;
  }

  private static void link(int[] twins, int call, int otherCall, BitSet split) {
    if (twins[call] != NONE && twins[call] != otherCall) {
      split.set(call);
    }
    twins[call] = otherCall;
  }
}
