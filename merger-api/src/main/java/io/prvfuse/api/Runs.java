package io.prvfuse.api;

import java.util.List;

/** Runs of one program, numbered from 1. Closing it closes them all. */
public final class Runs implements AutoCloseable {
  private final List<Run> runs;

  private Runs(List<Run> runs) {
    this.runs = runs;
  }

  /** Takes over the given runs. */
  public static Runs of(List<? extends Run> runs) {
    return new Runs(List.copyOf(runs));
  }

  /** The runs, in order. */
  public List<Run> list() {
    return runs;
  }

  @Override
  public void close() {
    runs.forEach(Run::close);
  }
}
