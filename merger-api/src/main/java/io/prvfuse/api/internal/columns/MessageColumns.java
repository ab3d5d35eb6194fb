package io.prvfuse.api.internal.columns;

import java.util.function.Consumer;

/** One thread's ends of point-to-point messages, in the order of the calls that posted them. */
public final class MessageColumns {
  /** The number of messages. */
  public final int size;

  /** Whether this thread sent the message. */
  public final boolean[] sent;

  /** The thread at the other end, as a {@link ThreadKeys} key. */
  public final long[] peer;

  /** The message's tag. */
  public final long[] tag;

  /** The message's size. */
  public final long[] bytes;

  /** The call that sent the message or posted its receive. */
  public final int[] postCall;

  /** The call that completed the receive; for a send, or where none is known, the posting call. */
  public final int[] doneCall;

  /** When the sender entered the call that sent the message. Read it through {@link #sendTimes}. */
  public final long[] sentNs;

  /** For a receive, when the call that completed it was left. */
  public final long[] receivedNs;

  /** What corrects {@link #sentNs}, where that takes a look at other threads. */
  public Consumer<MessageColumns> sendTimeFinder = known -> {};

  /** Room for a number of messages. */
  public MessageColumns(int capacity) {
    size = capacity;
    sent = new boolean[capacity];
    peer = new long[capacity];
    tag = new long[capacity];
    bytes = new long[capacity];
    postCall = new int[capacity];
    doneCall = new int[capacity];
    sentNs = new long[capacity];
    receivedNs = new long[capacity];
  }

  /** Gives {@link #sentNs}. The first call may be slow, so ask only if the times are needed. */
  public synchronized long[] sendTimes() {
    sendTimeFinder.accept(this);
    sendTimeFinder = known -> {};
    return sentNs;
  }

  /** Copies a message of other columns to a place in these. */
  public void copy(int to, MessageColumns other, int message) {
    sent[to] = other.sent[message];
    peer[to] = other.peer[message];
    tag[to] = other.tag[message];
    bytes[to] = other.bytes[message];
    postCall[to] = other.postCall[message];
    doneCall[to] = other.doneCall[message];
    sentNs[to] = other.sentNs[message];
    receivedNs[to] = other.receivedNs[message];
  }
}
