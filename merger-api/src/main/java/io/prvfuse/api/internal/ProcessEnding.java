package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;

/** Thrown to work that goes on after the process was told to end, as by Ctrl-C. */
public final class ProcessEnding extends PrvfuseException {
  private static final long serialVersionUID = 1;

  public ProcessEnding() {
    super("the program is ending, so its unfinished outputs were removed.", "Start it again.");
  }
}
