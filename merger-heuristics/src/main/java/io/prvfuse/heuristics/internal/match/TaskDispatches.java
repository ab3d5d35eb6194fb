package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.MessageColumns;
import io.prvfuse.api.internal.ThreadKeys;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Messages that one thread sends at the same point of its sequence in both runs, but to whoever
 * asked first. The work that such a message starts is the same work, on whichever thread it
 * arrives. Safe for several threads.
 */
final class TaskDispatches {
  private static final int NONE = ThreadPairs.NONE;
  private static final long SEVERAL = -1;

  /** A site hands work out if this share of its changing sends are replies that keep their size. */
  private static final double REPLY_SHARE = 0.5;

  final Inboxes inboxes = new Inboxes();
  private final Set<ThreadId> doubtfulSenders = new TreeSet<>();

  /** The sends of one call site whose channels do not repeat. */
  private static final class Sends {
    final IntArrayList inBase = new IntArrayList();
    final IntArrayList inOther = new IntArrayList();
    int all;
    int replies;
    boolean peerChanges;
  }

  /** Notes what a matched thread hands out, and who may be handing work to it. */
  void collect(BurstColumns base, BurstColumns other, ThreadMatch match) {
    MessageColumns messages = base.messages();
    int[] sendOfCall = onlySends(other);
    long[] asker = lastSenders(base);
    Map<Integer, Sends> bySite = new HashMap<>();
    LongOpenHashSet senders = new LongOpenHashSet();
    for (int message = 0; message < messages.size; message++) {
      if (match.channels.isSure(message)) {
        continue;
      }
      int call = messages.postCall[message];
      int twinCall = alignedCall(match.aligned, call);
      int twin = twinCall == NONE ? NONE : sendOfCall[twinCall];
      if (!messages.sent[message]) {
        senders.add(messages.peer[message]);
      } else if (twin != NONE) {
        Sends sends = bySite.computeIfAbsent(base.calls.site[call], site -> new Sends());
        sends.all++;
        if (messages.bytes[message] == other.messages().bytes[twin]) {
          sends.inBase.add(message);
          sends.inOther.add(twin);
          sends.replies += asker[call] == messages.peer[message] ? 1 : 0;
          sends.peerChanges |= messages.peer[message] != other.messages().peer[twin];
        }
      }
    }
    synchronized (this) {
      senders.forEach((long sender) -> doubtfulSenders.add(ThreadKeys.thread(sender)));
      bySite.values().stream()
          .filter(sends -> sends.peerChanges && sends.replies >= REPLY_SHARE * sends.all)
          .forEach(sends -> add(sends, messages, other.messages()));
    }
  }

  synchronized List<ThreadId> doubtfulSenders() {
    return List.copyOf(doubtfulSenders);
  }

  private void add(Sends sends, MessageColumns base, MessageColumns other) {
    for (int i = 0; i < sends.inBase.size(); i++) {
      inboxes.add(base, sends.inBase.getInt(i), other, sends.inOther.getInt(i));
    }
  }

  /** The other run's call by the burst before or after it. */
  private static int alignedCall(int[] aligned, int call) {
    if (call > 0 && aligned[call - 1] != NONE) {
      return aligned[call - 1] + 1;
    }
    return call < aligned.length ? aligned[call] : NONE;
  }

  /** At each call, the peer whose message arrived last, if no other peer's arrived with it. */
  private static long[] lastSenders(BurstColumns bursts) {
    long[] last = new long[bursts.size + 1];
    MessageColumns messages = bursts.messages();
    for (int message = 0; message < messages.size; message++) {
      int call = messages.doneCall[message];
      if (!messages.sent[message]) {
        last[call] =
            last[call] == 0 || last[call] == messages.peer[message]
                ? messages.peer[message]
                : SEVERAL;
      }
    }
    for (int call = 1; call < last.length; call++) {
      last[call] = last[call] == 0 ? last[call - 1] : last[call];
    }
    return last;
  }

  /** Each call's message if it sends exactly one. */
  private static int[] onlySends(BurstColumns bursts) {
    int[] sendOfCall = ThreadPairs.noPairs(bursts.size + 1);
    int lastCall = NONE;
    for (int message = 0; message < bursts.messages().size; message++) {
      if (bursts.messages().sent[message]) {
        int call = bursts.messages().postCall[message];
        sendOfCall[call] = call == lastCall ? NONE : message;
        lastCall = call;
      }
    }
    return sendOfCall;
  }
}
