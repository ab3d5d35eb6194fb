package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.bursts.Messages;
import io.prvfuse.api.internal.columns.ThreadKeys;
import io.prvfuse.otf2.internal.binary.RecordReader;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** Gathers the messages of one thread's calls, and the sizes of its collectives. */
final class Traffic {
  /** The bytes of the current call's collective, or missing. */
  long collectiveBytes;

  /** The key of the current call's communicator, or 0. */
  long communicatorKey;

  /** The number of messages so far. */
  int count;

  private final Messages messages;
  private final Communicators communicators;
  private final Long2LongOpenHashMap postedNsOfRequest = new Long2LongOpenHashMap();

  Traffic(Communicators communicators, Messages messages) {
    this.messages = messages;
    this.communicators = communicators;
    postedNsOfRequest.defaultReturnValue(-1);
  }

  void beginCall() {
    collectiveBytes = BurstTable.MISSING;
    communicatorKey = 0;
  }

  /** Takes an MPI_SEND or MPI_ISEND. */
  void send(RecordReader in, long callEntryNs) {
    int peer = communicators.peer(in);
    long tag = in.id();
    long bytes = size(in);
    if (peer != 0) {
      count++;
      messages.send(callEntryNs, ThreadKeys.of(1, peer, 1), bytes, tag);
    }
  }

  /** Takes an MPI_IRECV_REQUEST. */
  void post(RecordReader in, long nowNs) {
    postedNsOfRequest.put(in.number(), nowNs);
  }

  /** Takes an MPI_REQUEST_CANCELLED. */
  void cancel(RecordReader in) {
    postedNsOfRequest.remove(in.number());
  }

  /** Takes an MPI_RECV, or an MPI_IRECV, which completes a request. */
  void receive(RecordReader in, long nowNs, boolean hasRequest) {
    int peer = communicators.peer(in);
    long tag = in.id();
    long bytes = size(in);
    long postedNs = hasRequest ? postedNsOfRequest.remove(in.number()) : -1;
    if (peer != 0) {
      count++;
      // Until SendTimes is asked, the time of the receive stands in for that of the send.
      long key = ThreadKeys.of(1, peer, 1);
      messages.receive(postedNs < 0 ? nowNs : postedNs, nowNs, nowNs, key, bytes, tag);
    }
  }

  /** Takes an MPI_COLLECTIVE_END. */
  void endCollective(RecordReader in) {
    in.skipByte("operation");
    communicatorKey = communicators.key(in.id());
    in.skip("root");
    collectiveBytes = size(in) + size(in);
  }

  /** A size that is undefined or absurd must not overflow a sum. */
  private static long size(RecordReader in) {
    long bytes = in.number();
    return bytes >>> 60 == 0 ? bytes : 0;
  }
}
