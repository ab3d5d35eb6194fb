package io.prvfuse.analysis.internal.phases;

import java.util.ArrayList;
import java.util.List;

/**
 * A head of the sample.
 *
 * @param version the index of its run, among those that are learnt together
 * @param rates NaN for each that is missing
 * @param work its count of instructions, or of the counter that stands in for them
 * @param weight the useful time of all heads that it stands for, in nanoseconds
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Head(
    int version,
    Place place,
    long beginNs,
    long usefulNs,
    float[] rates,
    float work,
    double weight) {

  /**
   * At most about this many of the heads, each drawn with a chance in proportion to its weight. The
   * draw is systematic, so it needs no seed. A head that is sure to be drawn keeps its weight.
   */
  public static List<Head> thinned(List<Head> heads, int most) {
    if (heads.size() <= most) {
      return heads;
    }
    double step = heads.stream().mapToDouble(Head::weight).sum() / most;
    List<Head> drawn = new ArrayList<>();
    double owed = step / 2;
    for (Head head : heads) {
      if (head.weight >= step) {
        drawn.add(head);
        continue;
      }
      owed += head.weight;
      if (owed >= step) {
        owed -= step;
        drawn.add(head.weighing(step));
      }
    }
    return drawn;
  }

  Head weighing(double other) {
    return new Head(version, place, beginNs, usefulNs, rates, work, other);
  }
}
