package io.prvfuse.heuristics.internal.training;

/** Sorts bursts by size. Those of one class are within a factor of four of each other. */
public final class SizeClass {
  public static final int COUNT = Long.SIZE / 2;

  private SizeClass() {}

  /** The class of a size of 1 or more. */
  public static int of(double size) {
    return Math.min(COUNT - 1, Math.getExponent(Math.max(1, size)) / 2);
  }

  public static double middle(int sizeClass) {
    return Math.scalb(2.0, 2 * sizeClass);
  }
}
