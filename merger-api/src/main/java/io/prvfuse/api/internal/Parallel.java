package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Runs numbered jobs on several threads. The failure of the lowest job is the one that is thrown.
 * After a failure or an interrupt no more jobs begin, and those under way are waited for, so the
 * caller may then close whatever they used.
 */
public final class Parallel {
  private Parallel() {}

  /** Runs the jobs from 0 to {@code count - 1}, and returns when all are over. */
  public static void forEach(int count, int threads, IntConsumer job) {
    Thread caller = Thread.currentThread();
    AtomicInteger next = new AtomicInteger();
    TreeMap<Integer, Throwable> failures = new TreeMap<>();
    Runnable worker =
        () -> {
          for (int index; !caller.isInterrupted() && (index = next.getAndIncrement()) < count; ) {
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
    ExecutorService helpers = pool(threads);
    try {
      for (int i = 1; i < Math.min(threads, count); i++) {
        helpers.execute(worker);
      }
      worker.run();
    } finally {
      next.set(count);
      end(helpers);
    }
    // An interrupt closes the file that a job was using, so it is the cause of any failure.
    refuseIfInterrupted();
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
      forEach(count, 1, index -> consumer.accept(job.apply(index)));
      return;
    }
    ExecutorService pool = pool(threads);
    Deque<Future<T>> pending = new ArrayDeque<>();
    try {
      for (int next = 0; next < count || !pending.isEmpty(); ) {
        refuseIfInterrupted();
        while (next < count && pending.size() <= threads) {
          int index = next++;
          pending.add(pool.submit(() -> job.apply(index)));
        }
        consumer.accept(await(pending.remove()));
      }
    } finally {
      pending.forEach(waiting -> waiting.cancel(false));
      end(pool);
    }
  }

  /** The error for a thread that was interrupted, whose flag stays set for its owner to see. */
  static PrvfuseException interrupted() {
    Thread.currentThread().interrupt();
    return new PrvfuseException("the work was interrupted.", "Start it again.");
  }

  private static void refuseIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  /** A pool whose threads start when they get work, and do not keep the program alive. */
  private static ExecutorService pool(int threads) {
    return Executors.newFixedThreadPool(
        threads,
        work -> {
          Thread thread = new Thread(work, "prvfuse-worker");
          thread.setDaemon(true);
          return thread;
        });
  }

  /** Waits for a pool's jobs, also through an interrupt. */
  private static void end(ExecutorService pool) {
    pool.shutdown();
    boolean interrupted = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** A job's result, or its failure as it was thrown. */
  private static <T> T await(Future<T> result) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw unchecked(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException runtime
        ? runtime
        : new IllegalStateException(failure);
  }
}
