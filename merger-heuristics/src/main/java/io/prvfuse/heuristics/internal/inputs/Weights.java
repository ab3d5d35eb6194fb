package io.prvfuse.heuristics.internal.inputs;

/** The weights of the published score. They add up to 1. */
public record Weights(double time, double size, double partner) {
  public static final Weights PUBLISHED = new Weights(0.6, 0.2, 0.2);
}
