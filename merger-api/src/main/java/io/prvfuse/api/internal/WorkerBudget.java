package io.prvfuse.api.internal;

import io.prvfuse.api.Workspace;

/** Each worker unpacks one thread of every run, so long threads allow only a few workers. */
public final class WorkerBudget {
  private WorkerBudget() {}

  /**
   * The workspace with no more workers than the planned heap holds.
   *
   * @param bytesPerWorker about what the longest thread of each run takes, summed over the runs
   * @param spill moves the runs' stores out of memory, if the workers need the room
   */
  public static Workspace affordable(Workspace wanted, long bytesPerWorker, Runnable spill) {
    long perWorker = 1 + bytesPerWorker;
    long heap = BlockStore.plannedHeap();
    boolean fitTwo = heap / 2 / perWorker >= Math.min(2, wanted.threads());
    long room = fitTwo ? heap / 2 : heap * 2 / 3;
    int workers = (int) Math.max(1, Math.min(wanted.threads(), room / perWorker));
    // The collector needs the last third, or it lets the heap grow beyond the plan.
    if (!fitTwo || workers * perWorker + BlockStore.bytesInMemory() > heap * 2 / 3) {
      spill.run();
    }
    return wanted.withThreads(workers);
  }
}
