package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.internal.columns.MessageColumns;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * One thread's ends of point-to-point messages, in any order. Those of one call keep their order. A
 * peer is a {@link io.prvfuse.api.internal.columns.ThreadKeys} key.
 */
public final class Messages {
  int size;
  MessageColumns columns;
  long[] postedNs;
  Consumer<MessageColumns> sendTimeFinder = known -> {};

  /** No messages yet. */
  public Messages() {
    this(0);
  }

  /** No messages yet, and room for a number of them. */
  public Messages(int expected) {
    columns = new MessageColumns(expected);
    postedNs = new long[expected];
  }

  /** A message that was sent in the call that was entered at, or holds, this time. */
  public void send(long timeNs, long peer, long bytes, long tag) {
    int message = add(timeNs, timeNs, timeNs, peer, bytes, tag);
    columns.sent[message] = true;
  }

  /**
   * A message that was received.
   *
   * @param postedNs a time in the call that posted the receive
   * @param sentNs when the sender entered the call that sent it
   * @param receivedNs when the call that completed the receive was left
   */
  public void receive(
      long postedNs, long sentNs, long receivedNs, long peer, long bytes, long tag) {
    add(postedNs, sentNs, receivedNs, peer, bytes, tag);
  }

  /**
   * For a format in which a receive does not say when its message was sent. The finder corrects
   * those times, and is called only if they are needed.
   */
  public void findSendTimesWith(Consumer<MessageColumns> finder) {
    sendTimeFinder = finder;
  }

  private int add(long posted, long sentNs, long receivedNs, long peer, long bytes, long tag) {
    if (size == postedNs.length) {
      grow();
    }
    postedNs[size] = posted;
    columns.sentNs[size] = sentNs;
    columns.receivedNs[size] = receivedNs;
    columns.peer[size] = peer;
    columns.bytes[size] = bytes;
    columns.tag[size] = tag;
    return size++;
  }

  private void grow() {
    MessageColumns larger = new MessageColumns(2 * size + 16);
    for (int message = 0; message < size; message++) {
      larger.copy(message, columns, message);
    }
    columns = larger;
    postedNs = Arrays.copyOf(postedNs, larger.size);
  }
}
