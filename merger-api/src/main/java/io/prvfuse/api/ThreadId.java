package io.prvfuse.api;

/** A thread of a trace. All three numbers start at 1, as in Paraver, so a task is rank + 1. */
public record ThreadId(int application, int task, int thread) implements Comparable<ThreadId> {
  @Override
  public int compareTo(ThreadId other) {
    if (application != other.application) {
      return Integer.compare(application, other.application);
    }
    return task != other.task
        ? Integer.compare(task, other.task)
        : Integer.compare(thread, other.thread);
  }

  /** Paraver's spelling, such as {@code 1.4.1}. */
  @Override
  public String toString() {
    return application + "." + task + "." + thread;
  }
}
