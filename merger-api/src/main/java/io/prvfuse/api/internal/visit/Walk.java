package io.prvfuse.api.internal.visit;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands a run's threads to some sinks. {@link #finish} unpacks each thread whose parts are missing,
 * and adds all parts up in order, so that no sum depends on the number of workers.
 *
 * <p>Whoever has a thread unpacked before that may {@link #offer} it. This only saves work: a part
 * that was forgotten, or for which there was no room, is made by {@link #finish}.
 */
public final class Walk {
  private static final int HEAP_PER_HELD_BYTE = 8;

  private final Run run;
  private final List<ThreadId> threads;
  private final List<Parts<?>> outputs = new ArrayList<>();
  private final AtomicLong roomBytes =
      new AtomicLong(BlockStore.plannedHeap() / HEAP_PER_HELD_BYTE);
  private final Set<Thread> workersInSinks = ConcurrentHashMap.newKeySet();

  /** One sink's parts that are not added yet, by the index of their thread. */
  private final class Parts<P> {
    private final Visit.Sink<P, ?> sink;
    private final List<@Nullable P> held;

    Parts(Visit.Sink<P, ?> sink) {
      this.sink = sink;
      held = new ArrayList<>(Collections.nCopies(threads.size(), null));
    }

    boolean lacks(int thread) {
      return held.get(thread) == null && sink.wants(threads.get(thread));
    }

    void take(int thread, BurstTable bursts) {
      if (lacks(thread)) {
        P part = Objects.requireNonNull(sink.take(bursts));
        held.set(thread, part);
        roomBytes.addAndGet(-sink.heldBytes(part));
      }
    }

    void add(int thread) {
      P part = held.set(thread, null);
      if (part != null) {
        sink.add(part);
      }
    }
  }

  public Walk(Run run) {

    this.run = run;

    threads = run.threads();
  }

  public <P> void join(Visit.Sink<P, ?> sink) {
    outputs.add(new Parts<>(sink));
  }

  /** Whether the parts of another thread could wait for {@link #finish}. */
  public boolean hasRoom() {
    return roomBytes.get() > 0;
  }

  /** Makes a thread's parts now. Workers may offer different threads side by side. */
  public void offer(int thread, BurstTable bursts) {
    workersInSinks.add(Thread.currentThread());
    try {
      outputs.forEach(output -> output.take(thread, bursts));
    } finally {
      workersInSinks.remove(Thread.currentThread());
    }
  }

  /** Whether the caller is one of the sinks, which would wait for ever for the walk's end. */
  public boolean isInSink() {
    return workersInSinks.contains(Thread.currentThread());
  }

  /** Drops the parts of a thread that has changed since it was offered. */
  public void forget(int thread) {
    outputs.forEach(output -> output.held.set(thread, null));
  }

  public void finish() {
    Progress progress = run.workspace().progress();
    int[] missing = IntStream.range(0, threads.size()).filter(this::lacksParts).toArray();
    if (missing.length > 0) {
      progress.begin("adding up", missing.length, Progress.Unit.THREADS);
    }
    int[] added = {0};
    Parallel.inOrder(
        missing.length,
        run.workspace().threads(),
        index -> {
          offer(missing[index], BurstColumns.of(run, threads.get(missing[index])));
          progress.advance(1);
          return missing[index] + 1;
        },
        end -> added[0] = add(added[0], end));
    add(added[0], threads.size());
  }

  private boolean lacksParts(int thread) {
    return outputs.stream().anyMatch(output -> output.lacks(thread));
  }

  private int add(int from, int end) {
    IntStream.range(from, end).forEach(thread -> outputs.forEach(output -> output.add(thread)));
    return end;
  }
}
