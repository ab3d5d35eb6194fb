package io.prvfuse.analysis.internal.validation;

import io.prvfuse.analysis.Agreement;
import io.prvfuse.api.BurstTable;
import java.util.Arrays;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** The running sums behind an {@link Agreement}. Each thread has its own, and they add up. */
public final class AgreementTally {
  private static final double CLOSE = 0.3;

  private final SimpleRegression againstMean = new SimpleRegression();
  // The lower triangle, with the diagonal.
  private final SimpleRegression[][] runAgainstRun;
  private final AgreementHistograms histograms = new AgreementHistograms();

  private double absoluteSum;
  private double relativeSum;

  // These count the bursts where b is above 0, and those of them that are close.
  private long judged;
  private long judgedNs;
  private long close;
  private long closeNs;

  AgreementTally(int runs) {
    runAgainstRun = new SimpleRegression[runs][];
    for (int run = 0; run < runs; run++) {
      runAgainstRun[run] = new SimpleRegression[run + 1];
      Arrays.setAll(runAgainstRun[run], other -> new SimpleRegression());
    }
  }

  /** The mean of the runs after the first; NaN unless the first and another have a value. */
  static double meanOfOthers(long[][] values, int burst) {
    double sum = 0;
    int count = 0;
    for (int run = 1; run < values.length; run++) {
      if (values[run][burst] != BurstTable.MISSING) {
        sum += (double) values[run][burst];
        count++;
      }
    }
    return values[0][burst] == BurstTable.MISSING ? Double.NaN : sum / count;
  }

  /** |b − μ| / b; NaN where the burst has no pair of values, or b is 0. */
  public static double relativeDifference(long[][] values, int burst) {
    double reference = (double) values[0][burst];
    return reference > 0
        ? Math.abs(reference - meanOfOthers(values, burst)) / reference
        : Double.NaN;
  }

  void add(long[][] values, int burst, long computeNs) {
    for (int run = 0; run < values.length; run++) {
      for (int other = 0; other <= run; other++) {
        if (values[run][burst] != BurstTable.MISSING
            && values[other][burst] != BurstTable.MISSING) {
          runAgainstRun[run][other].addData(
              (double) values[run][burst], (double) values[other][burst]);
        }
      }
    }
    double reference = (double) values[0][burst];
    double others = meanOfOthers(values, burst);
    if (Double.isNaN(others)) {
      return;
    }
    againstMean.addData(reference, others);
    histograms.add(reference, others, computeNs);
    double difference = Math.abs(reference - others);
    absoluteSum += difference;
    if (reference > 0) {
      relativeSum += difference / reference;
      judged++;
      judgedNs += computeNs;
      if (difference / reference < CLOSE) {
        close++;
        closeNs += computeNs;
      }
    }
  }

  void add(AgreementTally more) {
    againstMean.append(more.againstMean);
    for (int run = 0; run < runAgainstRun.length; run++) {
      for (int other = 0; other <= run; other++) {
        runAgainstRun[run][other].append(more.runAgainstRun[run][other]);
      }
    }
    histograms.add(more.histograms);
    judged += more.judged;
    judgedNs += more.judgedNs;
    close += more.close;
    closeNs += more.closeNs;
    absoluteSum += more.absoluteSum;
    relativeSum += more.relativeSum;
  }

  public long bursts() {
    return againstMean.getN();
  }

  public double correlation() {
    return againstMean.getR();
  }

  public double correlation(int first, int second) {
    return runAgainstRun[Math.max(first, second)][Math.min(first, second)].getR();
  }

  public double meanAbsoluteError() {
    return absoluteSum / (double) bursts();
  }

  public double relativeDifference() {
    return relativeSum / (double) judged;
  }

  public double percentClose() {
    return 100.0 * (double) close / (double) judged;
  }

  public double timePercentClose() {
    return 100.0 * (double) closeNs / (double) judgedNs;
  }

  public AgreementHistograms histograms() {
    return histograms;
  }
}
