package io.prvfuse.tables;

/** What the values of a sampled series mean. */
public enum SampleKind {
  /** A total that only grows, except when it is reset. Its increases are apportioned. */
  CUMULATIVE,
  /** The amount since the sample before. It is apportioned. */
  DELTA,
  /** A state or a rate, such as free memory or watts. A burst gets its mean over time. */
  LEVEL
}
