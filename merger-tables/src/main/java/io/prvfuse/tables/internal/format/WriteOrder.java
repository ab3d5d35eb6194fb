package io.prvfuse.tables.internal.format;

import io.prvfuse.api.PrvfuseException;
import java.util.concurrent.CancellationException;

/**
 * Makes parallel jobs write to one output in the order of their numbers. They must start in that
 * order too.
 */
final class WriteOrder {
  private int due;
  private int firstAbandoned = Integer.MAX_VALUE;

  synchronized boolean isDue(int job) {
    return due == job;
  }

  /** Returns once all earlier jobs have finished, and fails if one of them never will. */
  synchronized void await(int job) {
    while (due != job) {
      if (firstAbandoned < job) {
        throw new CancellationException("an earlier block failed");
      }
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new PrvfuseException("the work was interrupted.", "Start it again.");
      }
    }
  }

  /** Ends the turn of the job that is due. */
  synchronized void finish() {
    due++;
    notifyAll();
  }

  synchronized void abandonFrom(int job) {
    firstAbandoned = Math.min(firstAbandoned, job);
    notifyAll();
  }
}
