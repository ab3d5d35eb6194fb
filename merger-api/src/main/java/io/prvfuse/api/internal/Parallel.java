package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Runs numbered jobs on several threads. The failure of the lowest job is the one that is thrown.
 */
public final class Parallel {
  private Parallel() {}

  /** Runs the jobs from 0 to {@code count - 1}, and returns when all are over. */
  public static void forEach(int count, int threads, IntConsumer job) {
    AtomicInteger next = new AtomicInteger();
    TreeMap<Integer, Throwable> failures = new TreeMap<>();
    Runnable worker =
        () -> {
          for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            try {
              job.accept(index);
            } catch (RuntimeException | Error failure) {
              next.set(count);
              synchronized (failures) {
                failures.put(index, failure);
              }
            }
          }
        };
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(threads, count); i++) {
      Thread helper = daemon(worker);
      helper.start();
      helpers.add(helper);
    }
    worker.run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      throw interrupted();
    }
    if (!failures.isEmpty()) {
      throw unchecked(failures.firstEntry().getValue());
    }
  }

  /**
   * Makes results on several threads and hands them to the caller's thread in order, so that sums
   * do not depend on the thread count. Only a few results wait at a time.
   */
  public static <T> void inOrder(int count, int threads, IntFunction<T> job, Consumer<T> consumer) {
    if (threads == 1 || count <= 1) {
      for (int index = 0; index < count; index++) {
        consumer.accept(job.apply(index));
      }
      return;
    }
    ExecutorService pool = pool(threads);
    try {
      Deque<Future<T>> pending = new ArrayDeque<>();
      for (int next = 0; next < count || !pending.isEmpty(); ) {
        while (next < count && pending.size() <= threads) {
          int index = next++;
          pending.add(pool.submit(() -> job.apply(index)));
        }
        consumer.accept(await(pending.remove()));
      }
    } finally {
      // An interrupt would close the temporary file under the other users of a run.
      pool.shutdown();
    }
  }

  /** A pool whose threads do not keep the program alive. */
  public static ExecutorService pool(int threads) {
    return Executors.newFixedThreadPool(threads, Parallel::daemon);
  }

  /** A job's result, or its failure as it was thrown. */
  public static <T> T await(Future<T> result) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw unchecked(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "prvfuse-worker");
    thread.setDaemon(true);
    return thread;
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException runtime
        ? runtime
        : new IllegalStateException(failure);
  }

  static PrvfuseException interrupted() {
    Thread.currentThread().interrupt();
    return new PrvfuseException("the work was interrupted.", "Start it again.");
  }
}
