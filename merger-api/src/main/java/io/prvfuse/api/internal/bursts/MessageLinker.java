package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.api.internal.columns.ThreadKeys;

/** Gives each of a thread's messages to the calls that posted and completed it. */
final class MessageLinker {
  private static final int SEVERAL = -1;
  private static final int NEARBY_CALLS = 64;

  private final BurstBounds bounds;
  private int lastCall;

  MessageLinker(BurstBounds bounds) {
    this.bounds = bounds;
  }

  /** The messages in the order of their posting calls. One that lies in no call is left out. */
  CallColumns.Traffic link(Messages messages) {
    MessageColumns given = messages.columns;
    int[] firstOfCall = new int[bounds.size() + 2];
    for (int message = 0; message < messages.size; message++) {
      int call = callAt(messages.postedNs[message], given.sent[message]);
      given.postCall[message] = call;
      firstOfCall[call + 1] += call >= 0 ? 1 : 0;
    }
    for (int call = 1; call < firstOfCall.length; call++) {
      firstOfCall[call] += firstOfCall[call - 1];
    }
    MessageColumns sorted = new MessageColumns(firstOfCall[bounds.size() + 1]);
    for (int message = 0; message < messages.size; message++) {
      if (given.postCall[message] >= 0) {
        sorted.copy(firstOfCall[given.postCall[message]]++, given, message);
      }
    }
    sorted.sendTimeFinder = messages.sendTimeFinder;
    return complete(new CallColumns.Traffic(sorted, bounds.bytes()));
  }

  private CallColumns.Traffic complete(CallColumns.Traffic traffic) {
    MessageColumns messages = traffic.messages;
    for (int message = 0; message < messages.size; message++) {
      int post = messages.postCall[message];
      int done =
          messages.sent[message]
              ? post
              : Math.max(post, callAt(messages.receivedNs[message], false));
      messages.doneCall[message] = done;
      describe(traffic, post, message);
      if (done != post) {
        describe(traffic, done, message);
      }
    }
    for (int call = 0; call <= bounds.size(); call++) {
      traffic.partner[call] = Math.max(traffic.partner[call], 0);
    }
    return traffic;
  }

  private static void describe(CallColumns.Traffic traffic, int call, int message) {
    long sum = Math.max(traffic.bytes[call], 0) + traffic.messages.bytes[message];
    traffic.bytes[call] = sum < 0 ? Long.MAX_VALUE : sum;
    int task = ThreadKeys.task(traffic.messages.peer[message]);
    traffic.partner[call] =
        traffic.partner[call] == 0 || traffic.partner[call] == task ? task : SEVERAL;
  }

  /** The call whose closed interval holds the time, or -1. A send's time is an entry. */
  private int callAt(long time, boolean isEntry) {
    int call = firstCallEndingFrom(time);
    lastCall = call;
    if (isEntry && call < bounds.size() && bounds.end()[call] == time) {
      return call + 1;
    }
    return call == 0 || bounds.end()[call - 1] <= time ? call : -1;
  }

  private int firstCallEndingFrom(long time) {
    long[] exits = bounds.begin();
    // Messages come nearly in order, so the answer is usually the next call, or else near.
    if (lastCall + 1 < bounds.size() && exits[lastCall] < time && time <= exits[lastCall + 1]) {
      return lastCall + 1;
    }
    int below = lastCall - NEARBY_CALLS;
    int above = lastCall + NEARBY_CALLS;
    int low = below >= 0 && exits[below] < time ? below : 0;
    int length = (above < bounds.size() && exits[above] >= time ? above : bounds.size()) - low;
    // This binary search has no branch on the comparison, because the CPU could not predict it.
    for (; length > 1; length -= length / 2) {
      low += (length / 2) & (int) ((exits[low + length / 2 - 1] - time) >> 63);
    }
    return length == 1 && exits[low] < time ? low + 1 : low;
  }
}
