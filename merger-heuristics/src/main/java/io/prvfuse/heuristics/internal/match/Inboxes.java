package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.MessageColumns;
import io.prvfuse.api.internal.ThreadKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * For each base thread, the received messages that lead to moved work. Safe for several threads.
 */
final class Inboxes {
  private final Map<ThreadId, List<Arrival>> byReceiver = new HashMap<>();

  /** When a message arrived in the base; where and when it arrived in the other run. */
  record Arrival(long baseNs, long otherThreadKey, long otherNs) {}

  /** Notes that a send of the base and a send of the other run are the same message. */
  synchronized void add(MessageColumns base, int send, MessageColumns other, int twin) {
    byReceiver
        .computeIfAbsent(ThreadKeys.thread(base.peer[send]), receiver -> new ArrayList<>())
        .add(new Arrival(base.receivedNs[send], other.peer[twin], other.receivedNs[twin]));
  }

  /** What a base thread received, in time order. */
  synchronized List<Arrival> of(ThreadId receiver) {
    return byReceiver.getOrDefault(receiver, List.of()).stream()
        .sorted(
            Comparator.comparingLong(Arrival::baseNs)
                .thenComparingLong(Arrival::otherThreadKey)
                .thenComparingLong(Arrival::otherNs))
        .toList();
  }
}
