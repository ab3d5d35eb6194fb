package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.BitSet;
import java.util.List;

/**
 * For each call, the other run's call that handles the same messages, and so the bursts beside it.
 */
final class ByMessage {
  private static final int NONE = ThreadPairs.NONE;

  private final int[] twin;
  private final BitSet doubtful = new BitSet();

  ByMessage(ThreadPlaces places, List<Stretch> stretches) {
    BurstColumns base = places.base;
    BurstColumns other = places.other;
    Channels channels = new Channels(places, stretches);
    twin = ThreadPairs.noPairs(base.size + 1);
    MessageColumns ours = base.messages();
    MessageColumns theirs = other.messages();
    BitSet split = new BitSet();
    for (int message = 0; message < ours.size; message++) {
      int same = channels.twin[message];
      if (same != NONE && Tuning.BY_MESSAGE) {
        propose(ours.postCall[message], theirs.postCall[same], channels.isSure(message), split);
        propose(ours.doneCall[message], theirs.doneCall[same], channels.isSure(message), split);
      }
    }
    // A call whose messages went to several calls has no twin.
    split.stream().forEach(call -> twin[call] = NONE);
  }

  /** The burst after the twin of the call before a burst; negative if there is none. */
  int after(int burst) {
    return twin[burst];
  }

  /** As {@link #after}, if the messages' count cannot have slipped. */
  int surelyAfter(int burst) {
    return doubtful.get(burst) ? NONE : twin[burst];
  }

  /** The burst before the sure twin of the call after a burst; negative if there is none. */
  int surelyBefore(int burst) {
    return doubtful.get(burst + 1) ? NONE : twin[burst + 1] - 1;
  }

  private void propose(int call, int otherCall, boolean sure, BitSet split) {
    if (twin[call] != NONE && twin[call] != otherCall) {
      split.set(call);
    }
    twin[call] = otherCall;
    if (!sure) {
      doubtful.set(call);
    }
  }
}
