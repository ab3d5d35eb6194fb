package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Finds bursts that did the same work within one run. They stand in for a repeat of the run, which
 * is needed to see how a counter varies, and which most counters lack.
 *
 * <p>Two bursts look alike if they have one site and one size. They may still have done other work,
 * and the steady counters tell: those that repeat almost exactly at a good share of the sites.
 */
final class LookAlikes {
  private static final double SAME_SIZE = 0.01;

  // A steady counter repeats within these. They are the matcher's first guess for an anchor, too.
  private static final double SAME_COUNTS = 64;
  private static final double SAME_SHARE = 0.003;

  /** Smaller values are within {@link #SAME_COUNTS} of each other even if they are noisy. */
  private static final double TELLING_VALUE = 50 * SAME_COUNTS;

  private static final double STEADY_SITES = 1.0 / 3;

  private final BitSet steady = new BitSet();
  private final List<Couple> ofSameWork;

  /** Two examples that look alike. */
  record Couple(Example smaller, Example larger) {
    boolean has(int counter) {
      return smaller.counts()[counter] != BurstTable.MISSING
          && larger.counts()[counter] != BurstTable.MISSING;
    }

    double value(int counter) {
      return (double) smaller.counts()[counter];
    }

    /** The difference in a counter that the difference in work does not explain. */
    double difference(int counter) {
      return Math.abs(larger.rate(counter) - smaller.rate(counter)) * larger.work();
    }

    boolean agrees(int counter) {
      return difference(counter) <= slack(value(counter));
    }

    long cell() {
      return LookAlikes.cell(larger.site(), larger.size());
    }
  }

  LookAlikes(List<Example> examples, List<Counter> counters) {
    List<Example> ordered = new ArrayList<>(examples);
    ordered.sort(Comparator.comparingLong(Example::site).thenComparingDouble(Example::size));
    List<Couple> couples = new ArrayList<>();
    for (int i = 1; i < ordered.size(); i++) {
      Example smaller = ordered.get(i - 1);
      Example larger = ordered.get(i);
      if (smaller.site() == larger.site() && smaller.size() >= (1 - SAME_SIZE) * larger.size()) {
        couples.add(new Couple(smaller, larger));
      }
    }
    for (int counter = 0; counter < counters.size(); counter++) {
      steady.set(
          counter,
          !AnchorChoice.neverRepeats(counters.get(counter).name()) && repeats(couples, counter));
    }
    couples.removeIf(this::didOtherWork);
    ofSameWork = couples;
  }

  /** Whether a counter counts the work, as loads do and as cache misses do not. */
  boolean isSteady(int counter) {
    return steady.get(counter);
  }

  List<Couple> ofSameWork() {
    return ofSameWork;
  }

  /** The key of the bursts of one site and size class. */
  static long cell(long site, double size) {
    return site + SizeClass.of(size);
  }

  /** The most by which a steady counter differs on the same work. */
  static double slack(double value) {
    return SAME_COUNTS + SAME_SHARE * value;
  }

  private static boolean repeats(List<Couple> couples, int counter) {
    Long2IntOpenHashMap majorities = new Long2IntOpenHashMap();
    for (Couple couple : couples) {
      if (couple.has(counter) && couple.value(counter) >= TELLING_VALUE) {
        majorities.addTo(couple.cell(), couple.agrees(counter) ? 1 : -1);
      }
    }
    long agreeing = majorities.values().intStream().filter(majority -> majority > 0).count();
    return agreeing >= STEADY_SITES * majorities.size();
  }

  private boolean didOtherWork(Couple couple) {
    for (int counter = steady.nextSetBit(0);
        counter >= 0;
        counter = steady.nextSetBit(counter + 1)) {
      if (couple.has(counter) && !couple.agrees(counter)) {
        return true;
      }
    }
    return false;
  }
}
