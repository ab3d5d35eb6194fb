package io.prvfuse.api;

/** A clean-up that runs if the process ends between {@link #add()} and {@link #remove()}. */
final class ExitHook {
  private final Thread cleanUp;
  private boolean added;

  ExitHook(Runnable cleanUp) {
    this.cleanUp = new Thread(cleanUp, "prvfuse-exit");
  }

  void add() {
    try {
      if (!added) {
        Runtime.getRuntime().addShutdownHook(cleanUp);
        added = true;
      }
    } catch (IllegalStateException exiting) {
      // The caller writes from a shutdown hook of its own, and so will finish.
    }
  }

  void remove() {
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUp);
      added = false;
    } catch (IllegalStateException exiting) {
      // The clean-up has started, and does no harm.
    }
  }
}
