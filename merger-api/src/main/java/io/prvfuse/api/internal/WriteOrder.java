package io.prvfuse.api.internal;

import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;

/** Makes parallel jobs write to one output in the order of their numbers. */
public final class WriteOrder {
  private int due;
  private int firstAbandoned = Integer.MAX_VALUE;

  /**
   * Runs the jobs, each of which must take its turn and finish it. When one fails, the later ones
   * stop waiting.
   */
  public void forEach(int count, int threads, IntConsumer job) {
    Parallel.forEach(
        count,
        threads,
        index -> {
          try {
            job.accept(index);
          } catch (RuntimeException | Error failure) {
            abandonFrom(index);
            throw failure;
          }
        });
  }

  public synchronized boolean isDue(int job) {
    return due == job;
  }

  /** Returns once all earlier jobs have finished, and fails if one of them never will. */
  public synchronized void await(int job) {
    while (due != job) {
      if (firstAbandoned < job) {
        throw new CancellationException("an earlier block failed");
      }
      try {
        wait();
      } catch (InterruptedException e) {
        throw Parallel.interrupted();
      }
    }
  }

  /** Ends the turn of the job that is due. */
  public synchronized void finish() {
    due++;
    notifyAll();
  }

  public synchronized void abandonFrom(int job) {
    firstAbandoned = Math.min(firstAbandoned, job);
    notifyAll();
  }
}
