package io.prvfuse.paraver;

import io.prvfuse.api.internal.CallColumns;
import io.prvfuse.api.internal.MessageColumns;
import io.prvfuse.api.internal.ThreadKeys;

/** Gives each of a thread's messages to the calls that posted and completed it. */
final class MessageLinker {
  private static final int SEVERAL = -1;
  private static final int NEARBY_CALLS = 64;

  private final BurstBounds bounds;
  private int lastCall;

  private MessageLinker(BurstBounds bounds) {
    this.bounds = bounds;
  }

  /**
   * The messages in the order of their posting calls. It also sets the calls' sizes and partners.
   */
  static MessageColumns link(
      Timeline timeline, BurstBounds bounds, CallColumns calls, Header header) {
    MessageColumns found = timeline.messages;
    if (bounds.fromStates || bounds.size == 0) {
      return new MessageColumns(0);
    }
    MessageLinker linker = new MessageLinker(bounds);
    int[] firstOfCall = new int[bounds.size + 2];
    int count = 0;
    for (int message = 0; message < found.size; message++) {
      int call = linker.callAt(timeline.messageTime[message], found.sent[message]);
      found.postCall[message] = call;
      if (call >= 0) {
        firstOfCall[call + 1]++;
        count++;
      }
    }
    for (int call = 1; call < firstOfCall.length; call++) {
      firstOfCall[call] += firstOfCall[call - 1];
    }
    MessageColumns sorted = new MessageColumns(count);
    sorted.size = count;
    for (int message = 0; message < found.size; message++) {
      int post = found.postCall[message];
      if (post >= 0) {
        int to = firstOfCall[post]++;
        sorted.sent[to] = found.sent[message];
        sorted.peer[to] = header.key((int) found.peer[message]);
        sorted.tag[to] = found.tag[message];
        sorted.bytes[to] = found.bytes[message];
        sorted.receivedNs[to] = found.receivedNs[message];
        sorted.postCall[to] = post;
      }
    }
    linker.complete(sorted, calls);
    return sorted;
  }

  private void complete(MessageColumns messages, CallColumns calls) {
    for (int message = 0; message < messages.size; message++) {
      int post = messages.postCall[message];
      int done =
          messages.sent[message]
              ? post
              : Math.max(post, callAt(messages.receivedNs[message], false));
      messages.doneCall[message] = done;
      describe(calls, post, messages, message);
      if (done != post) {
        describe(calls, done, messages, message);
      }
    }
    for (int call = 0; call <= bounds.size; call++) {
      calls.partner[call] = Math.max(calls.partner[call], 0);
    }
  }

  private static void describe(CallColumns calls, int call, MessageColumns messages, int message) {
    long sum = Math.max(calls.bytes[call], 0) + messages.bytes[message];
    calls.bytes[call] = sum < 0 ? Long.MAX_VALUE : sum;
    int task = ThreadKeys.task(messages.peer[message]);
    calls.partner[call] = calls.partner[call] == 0 || calls.partner[call] == task ? task : SEVERAL;
  }

  /** The call whose closed interval holds the time, or -1. A send's time is an entry. */
  private int callAt(long time, boolean isEntry) {
    int call = firstCallEndingFrom(time);
    lastCall = call;
    if (isEntry && call < bounds.size && bounds.end[call] == time) {
      return call + 1;
    }
    return call == 0 || bounds.end[call - 1] <= time ? call : -1;
  }

  private int firstCallEndingFrom(long time) {
    int low = 0;
    int high = bounds.size;
    // Messages come nearly in order, so the answer is usually near the last one.
    if (lastCall < NEARBY_CALLS || bounds.begin[lastCall - NEARBY_CALLS] < time) {
      low = Math.max(0, lastCall - NEARBY_CALLS);
    }
    if (lastCall + NEARBY_CALLS < high && bounds.begin[lastCall + NEARBY_CALLS] >= time) {
      high = lastCall + NEARBY_CALLS;
    }
    int length = high - low;
    // Halving without a branch on the comparison, which no predictor can learn.
    for (; length > 1; length -= length / 2) {
      low += (length / 2) & (int) ((bounds.begin[low + length / 2 - 1] - time) >> 63);
    }
    return length == 1 && bounds.begin[low] < time ? low + 1 : low;
  }
}
