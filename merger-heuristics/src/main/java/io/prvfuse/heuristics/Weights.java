package io.prvfuse.heuristics;

/** The weights of the published score. They add up to 1. */
record Weights(double time, double size, double partner) {
  static final Weights PUBLISHED = new Weights(0.6, 0.2, 0.2);
}
