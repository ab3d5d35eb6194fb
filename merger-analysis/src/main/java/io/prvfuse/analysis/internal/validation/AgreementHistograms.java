package io.prvfuse.analysis.internal.validation;

import io.prvfuse.analysis.Agreement;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** The two plots of an {@link Agreement}, in a size that does not depend on the trace. */
public final class AgreementHistograms {
  private static final int BARS = 41;
  private static final double BAR_PERCENT = 5;
  private static final double SQUARES_PER_DECADE = 10;
  // A mean of integers may lie between 0 and 1. Such values share the square of 1.
  private static final int SQUARE_OF_ONE = 1;
  private static final int SQUARES_PER_SIDE = 256;

  private final long[] bursts = new long[BARS];
  private final long[] computeNs = new long[BARS];
  private final Int2LongOpenHashMap squares = new Int2LongOpenHashMap();

  void add(double reference, double others, long ns) {
    squares.addTo(square(reference) * SQUARES_PER_SIDE + square(others), 1);
    if (reference > 0) {
      double percent = Math.min(100, 100 * (others - reference) / reference);
      int bar = (int) Math.round(percent / BAR_PERCENT) + BARS / 2;
      bursts[bar]++;
      computeNs[bar] += ns;
    }
  }

  void add(AgreementHistograms more) {
    more.squares
        .int2LongEntrySet()
        .fastForEach(entry -> squares.addTo(entry.getIntKey(), entry.getLongValue()));
    for (int bar = 0; bar < BARS; bar++) {
      bursts[bar] += more.bursts[bar];
      computeNs[bar] += more.computeNs[bar];
    }
  }

  public List<Agreement.Bar> bars() {
    return IntStream.range(0, BARS).mapToObj(this::bar).toList();
  }

  public List<Agreement.Square> squares() {
    return squares
        .keySet()
        .intStream()
        .sorted()
        .mapToObj(
            key ->
                new Agreement.Square(
                    centre(key / SQUARES_PER_SIDE),
                    centre(key % SQUARES_PER_SIDE),
                    squares.get(key)))
        .toList();
  }

  private Agreement.Bar bar(int bar) {
    double centre = bar * BAR_PERCENT - 100;
    return new Agreement.Bar(
        Math.max(-100, centre - BAR_PERCENT / 2),
        Math.min(100, centre + BAR_PERCENT / 2),
        bursts[bar],
        computeNs[bar]);
  }

  private static int square(double value) {
    return value == 0
        ? 0
        : SQUARE_OF_ONE + (int) Math.round(SQUARES_PER_DECADE * Math.log10(Math.max(1, value)));
  }

  private static double centre(int square) {
    return square == 0 ? 0 : StrictMath.pow(10, (square - SQUARE_OF_ONE) / SQUARES_PER_DECADE);
  }
}
