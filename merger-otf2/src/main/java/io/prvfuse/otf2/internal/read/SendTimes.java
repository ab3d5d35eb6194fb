package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.api.internal.columns.ThreadKeys;
import io.prvfuse.otf2.internal.binary.EventKind;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.definitions.Clock;
import io.prvfuse.otf2.internal.definitions.LocalDefinitions;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds when the messages that a thread received were sent. Only the sender's file says so, and
 * only work that moves between ranks needs it. So all sends are gathered when the first is asked
 * for, in a pass of their own.
 *
 * <p>MPI delivers the messages of one sender, receiver and tag in order. That holds within one
 * communicator and one thread; elsewhere a receive may get the time of a neighbouring send.
 */
final class SendTimes {
  private final Archive archive;
  private final List<ThreadId> threads;
  private final int workers;
  private @Nullable Map<Channel, LongArrayList> timesOfChannel;

  private record Channel(int sender, int receiver, long tag) {}

  SendTimes(Archive archive, List<ThreadId> threads, int workers) {
    this.archive = archive;
    this.threads = threads;
    this.workers = workers;
  }

  /** Corrects the times of a task's receives, which are in the order in which they were posted. */
  void fillIn(int task, MessageColumns messages) {
    Map<Channel, LongArrayList> sends = gathered();
    Map<Channel, Integer> received = new HashMap<>();
    for (int message = 0; message < messages.size; message++) {
      if (!messages.sent[message]) {
        Channel channel =
            new Channel(ThreadKeys.task(messages.peer[message]), task, messages.tag[message]);
        int index = received.merge(channel, 1, Integer::sum) - 1;
        LongArrayList times = sends.get(channel);
        if (times != null && index < times.size()) {
          messages.sentNs[message] = times.getLong(index);
        }
      }
    }
  }

  private synchronized Map<Channel, LongArrayList> gathered() {
    if (timesOfChannel == null) {
      Map<Channel, LongArrayList> all = new ConcurrentHashMap<>();
      Parallel.forEach(
          threads.size(),
          workers,
          index ->
              sendsOf(threads.get(index))
                  .forEach((channel, times) -> all.merge(channel, times, SendTimes::joined)));
      timesOfChannel = all;
    }
    return timesOfChannel;
  }

  private Map<Channel, LongArrayList> sendsOf(ThreadId thread) {
    long location = archive.threads.location(thread);
    LocalDefinitions local = archive.localDefinitions(location);
    Clock clock = local.newClock(archive.definitions);
    Communicators communicators = new Communicators(archive, local, thread.task());
    Map<Channel, LongArrayList> sends = new HashMap<>();
    try (RecordReader in = archive.events(location)) {
      for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
        if (kind == EventKind.MPI_SEND || kind == EventKind.MPI_ISEND) {
          Channel channel = new Channel(thread.task(), communicators.peer(in), in.id());
          sends
              .computeIfAbsent(channel, first -> new LongArrayList(1))
              .add(clock.advance(in.ticks()));
        }
      }
    }
    return sends;
  }

  private static LongArrayList joined(LongArrayList times, LongArrayList ofOtherThread) {
    times.addAll(ofOtherThread);
    times.unstableSort(null);
    return times;
  }
}
