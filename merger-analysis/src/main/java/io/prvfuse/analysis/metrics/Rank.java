package io.prvfuse.analysis.metrics;

/** A process with all its threads. Both numbers start at 1, as in Paraver. */
public record Rank(int application, int task) {
  /** Paraver's spelling, such as {@code 1.4}. */
  @Override
  public String toString() {
    return application + "." + task;
  }
}
