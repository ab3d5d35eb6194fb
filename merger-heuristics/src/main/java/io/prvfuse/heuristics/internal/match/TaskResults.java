package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Part;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.MessageColumns;
import io.prvfuse.heuristics.internal.evidence.Anchor;
import io.prvfuse.heuristics.internal.pairs.SourceThreads;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import java.util.Arrays;
import java.util.List;

/**
 * The messages that moved work ends in. A master that takes results from whoever is done works on
 * them in another order in each run, and they lead to those bursts. Safe for several threads.
 */
final class TaskResults {
  /** Following the results must cut the difference between the pairs at least to this share. */
  private static final double CLEARLY_BETTER = 0.5;

  final Inboxes inboxes = new Inboxes();

  /** Notes the send that follows a moved pair, if both sides have one. */
  void collect(BurstColumns base, BurstColumns other, Move move) {
    MessageColumns ours = base.messages();
    MessageColumns theirs = other.messages();
    int sent = sendOf(ours, move.burst() + 1);
    int twin = sendOf(theirs, move.sourceBurst() + 1);
    if (sent >= 0 && twin >= 0) {
      inboxes.add(ours, sent, theirs, twin);
    }
  }

  /**
   * Whether the moves fit clearly better than the pairs that they would replace. The burst after a
   * result may as well prepare the next task, and then it follows the sequence.
   */
  static boolean fitBetter(
      List<Move> moves,
      ThreadPairs pairs,
      BurstColumns base,
      SourceThreads sources,
      Anchor anchor) {
    double moved = 0;
    double kept = 0;
    for (Move move : moves) {
      int burst = move.burst();
      if (pairs.isPaired(burst)) {
        moved +=
            difference(anchor, base, burst, sources.get(move.sourceThread()), move.sourceBurst());
        kept +=
            difference(
                anchor,
                base,
                burst,
                sources.get(pairs.sourceThread[burst]),
                pairs.sourceBurst[burst]);
      }
    }
    return moved < CLEARLY_BETTER * kept;
  }

  private static double difference(
      Anchor anchor, BurstColumns base, int burst, BurstColumns other, int source) {
    long ours = anchor.ofBase(base, burst);
    long theirs = anchor.ofOther(other, source);
    if (ours < 0 || theirs < 0) {
      ours = base.usefulNs(burst, Part.HEAD);
      theirs = other.usefulNs(source, Part.HEAD);
    }
    return Math.abs(ours - theirs) / (ours + theirs + 1.0);
  }

  private static int sendOf(MessageColumns messages, int call) {
    int message = Arrays.binarySearch(messages.postCall, call);
    return message >= 0 && messages.sent[message] ? message : -1;
  }
}
