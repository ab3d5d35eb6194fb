package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.api.internal.columns.ThreadKeys;
import io.prvfuse.paraver.internal.format.Header;
import io.prvfuse.paraver.internal.tape.Tape;
import io.prvfuse.paraver.internal.tape.TapeSegment;
import java.util.List;

/** Unpacks a thread's messages, and gives each to the calls that posted and completed it. */
final class MessageLinker {
  private static final int SEVERAL = -1;
  private static final int NEARBY_CALLS = 64;

  private final List<byte[]> blocks;
  private final int count;
  private final BurstBounds bounds;
  private final Header header;
  private int lastCall;

  /**
   * Fetches the tape's bytes at once, so that {@link #link} still works after the run is closed.
   */
  MessageLinker(Tape tape, BlockStore store, BurstBounds bounds, Header header) {
    boolean hasCalls = !bounds.fromStates && bounds.size > 0;
    blocks = hasCalls ? tape.blocks.stream().map(store::get).toList() : List.of();
    count = hasCalls ? (int) tape.counts.messages : 0;
    this.bounds = bounds;
    this.header = header;
  }

  /** The messages in the order of their posting calls. One that lies in no call is left out. */
  CallColumns.Traffic link() {
    int[] postCalls = new int[count];
    int[] firstOfCall = new int[bounds.size + 2];
    forEachMessage(
        (message, sent, time, sentAt, received, peer, bytes, tag) -> {
          postCalls[message] = callAt(time, sent);
          if (postCalls[message] >= 0) {
            firstOfCall[postCalls[message] + 1]++;
          }
        });
    for (int call = 1; call < firstOfCall.length; call++) {
      firstOfCall[call] += firstOfCall[call - 1];
    }
    MessageColumns sorted = new MessageColumns(firstOfCall[bounds.size + 1]);
    forEachMessage(
        (message, sent, time, sentAt, received, peer, bytes, tag) -> {
          if (postCalls[message] >= 0) {
            int to = firstOfCall[postCalls[message]]++;
            sorted.sent[to] = sent;
            sorted.peer[to] = header.key(peer);
            sorted.tag[to] = tag;
            sorted.bytes[to] = bytes;
            sorted.sentNs[to] = sentAt;
            sorted.receivedNs[to] = received;
            sorted.postCall[to] = postCalls[message];
          }
        });
    return complete(new CallColumns.Traffic(sorted, bounds.bytes));
  }

  /** Takes the messages of a tape, numbered in its order. */
  private interface Visitor {
    void visit(
        int message,
        boolean sent,
        long timeNs,
        long sentNs,
        long receivedNs,
        int peer,
        long bytes,
        long tag);
  }

  private void forEachMessage(Visitor visitor) {
    long unitNs = header.unitNs();
    long clock = 0;
    int message = 0;
    for (byte[] block : blocks) {
      for (ByteReader in = new ByteReader(block); in.hasMore(); ) {
        long code = in.unsigned();
        clock += in.signed() * unitNs;
        if (code != TapeSegment.CLOCK) {
          boolean sent = code == TapeSegment.SEND;
          visitor.visit(
              message++,
              sent,
              clock,
              sent ? clock : clock + in.signed() * unitNs,
              sent ? clock : clock + in.signed() * unitNs,
              (int) in.unsigned(),
              in.unsigned(),
              in.signed());
        }
      }
    }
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
    for (int call = 0; call <= bounds.size; call++) {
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
    if (isEntry && call < bounds.size && bounds.end[call] == time) {
      return call + 1;
    }
    return call == 0 || bounds.end[call - 1] <= time ? call : -1;
  }

  private int firstCallEndingFrom(long time) {
    long[] exits = bounds.begin;
    // Messages come nearly in order, so the answer is usually the next call, or else near.
    if (lastCall + 1 < bounds.size && exits[lastCall] < time && time <= exits[lastCall + 1]) {
      return lastCall + 1;
    }
    int below = lastCall - NEARBY_CALLS;
    int above = lastCall + NEARBY_CALLS;
    int low = below >= 0 && exits[below] < time ? below : 0;
    int length = (above < bounds.size && exits[above] >= time ? above : bounds.size) - low;
    // This binary search has no branch on the comparison, because the CPU could not predict it.
    for (; length > 1; length -= length / 2) {
      low += (length / 2) & (int) ((exits[low + length / 2 - 1] - time) >> 63);
    }
    return length == 1 && exits[low] < time ? low + 1 : low;
  }
}
