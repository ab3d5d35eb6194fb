package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.analysis.internal.validation.AgreementTally;
import java.util.List;

/**
 * How well the runs agree on one counter. On each matched burst, b is the value of the first of
 * {@link #runs()}, and μ the mean of the others that have one. A figure that cannot be worked out
 * is NaN.
 */
public final class Agreement {
  private final SharedCounter counter;
  private final AgreementTally tally;

  Agreement(SharedCounter counter, AgreementTally tally) {
    this.counter = counter;
    this.tally = tally;
  }

  /**
   * A bar of the distribution of differences.
   *
   * @param fromPercent its lower edge; the first bar's is -100
   * @param toPercent its upper edge; the last bar's is 100, and it holds all larger differences too
   * @param bursts the bursts in it
   * @param computeNs their time in the base
   */
  public record Bar(double fromPercent, double toPercent, long bursts, long computeNs) {}

  /**
   * A square of the plot of μ against b, a tenth of a decade wide and high.
   *
   * @param reference b at its centre; 0 for the square of zeros
   * @param others μ at its centre; 0 for the square of zeros
   * @param bursts the bursts in it
   */
  public record Square(double reference, double others, long bursts) {}

  /** The counter's name. */
  public String counter() {
    return counter.name();
  }

  /** The numbers of the runs that have the counter. The first is the base, if that has it. */
  public List<Integer> runs() {
    return counter.runs();
  }

  /** The number of bursts that were compared. */
  public long bursts() {
    return tally.bursts();
  }

  /** Pearson's r of b and μ; NaN if either is constant. */
  public double correlation() {
    return tally.correlation();
  }

  /** Pearson's r of two of {@link #runs()}; NaN for any other run, or if either is constant. */
  public double correlation(int run, int otherRun) {
    int first = runs().indexOf(run);
    int second = runs().indexOf(otherRun);
    return first < 0 || second < 0 ? Double.NaN : tally.correlation(first, second);
  }

  /** The mean of |b − μ|. */
  public double meanAbsoluteError() {
    return tally.meanAbsoluteError();
  }

  /** The mean of |b − μ| / b where b is above 0, as a fraction. */
  public double relativeDifference() {
    return tally.relativeDifference();
  }

  /** Of the bursts where b is above 0, the percentage with a relative difference under 30 %. */
  public double percentWithin30() {
    return tally.percentClose();
  }

  /** As {@link #percentWithin30()}, with each burst weighted by its compute time in the base. */
  public double timePercentWithin30() {
    return tally.timePercentClose();
  }

  /** The distribution of (μ − b) / b where b is above 0, in 41 bars, one of them centred on 0. */
  public List<Bar> differences() {
    return tally.histograms().bars();
  }

  /** Run against run: the squares that hold bursts, in order. Their number is bounded. */
  public List<Square> scatter() {
    return tally.histograms().squares();
  }
}
