package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.training.SizeClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A margin for each size of burst, from the errors on the bursts that are nearest in size. Tiny
 * bursts are the most common and large ones hold the work, so an interval must hold for each apart.
 */
final class MarginsBySize {
  private static final int ERRORS_WANTED = 60;

  private final @Nullable Margin[] margins = new Margin[SizeClass.COUNT];

  /** An error that was seen on a burst of some size. */
  record Seen(double size, double error) {}

  MarginsBySize(List<Seen> seen) {
    if (seen.size() < Margin.FEWEST_ERRORS) {
      return;
    }
    List<Seen> sorted = new ArrayList<>(seen);
    sorted.sort(Comparator.comparingDouble(Seen::size));
    int from = 0;
    for (int sizeClass = 0; sizeClass < margins.length; sizeClass++) {
      int end = from;
      while (end < sorted.size() && SizeClass.of(sorted.get(end).size) == sizeClass) {
        end++;
      }
      margins[sizeClass] = around(sorted, from, end, SizeClass.middle(sizeClass));
      from = end;
    }
  }

  /** The margin for a size, or null if too few errors were seen at all. */
  @Nullable Margin at(double size) {
    return margins[SizeClass.of(size)];
  }

  private static Margin around(List<Seen> sorted, int first, int last, double size) {
    int from = first;
    int end = last;
    while (end - from < Math.min(ERRORS_WANTED, sorted.size())) {
      if (end == sorted.size()
          || (from > 0 && size / sorted.get(from - 1).size < sorted.get(end).size / size)) {
        from--;
      } else {
        end++;
      }
    }
    return Margin.of(sorted.subList(from, end).stream().mapToDouble(Seen::error).toArray());
  }
}
