package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.evidence.Tolerance;
import io.prvfuse.heuristics.internal.training.Example;
import io.prvfuse.heuristics.internal.training.SizeClass;
import io.prvfuse.heuristics.internal.training.ThreadExamples;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds bursts that did the same work within one run. They stand in for a repeat of the run, which
 * is needed to see how a counter varies, and which most counters lack.
 *
 * <p>Two bursts look alike if they have one site and one size. They may still have done other work,
 * and the counters of work tell, by the same tolerances as for a pair.
 */
final class LookAlikes {
  private static final double SAME_SIZE = 0.01;

  /**
   * Ranks seldom have exactly the same work, so a look-alike on another may be this much smaller.
   */
  private static final double SIZE_ACROSS_RANKS = 0.05;

  /** The most examples that are passed over to reach one of another rank. */
  private static final int FARTHEST_RANK = 200;

  /**
   * A counter repeats if it does so at this share of the sites. The others may mix kinds of work.
   */
  private static final double REPEATING_SITES = 1.0 / 3;

  /** Smaller values are within the jitter of each other even if they are noisy. */
  private static final double TELLING_VALUE = 50.0 * Tolerance.SAME_WORK.counts();

  /** By counter, how far it differs on the same work; null if it depends on the machine. */
  private final @Nullable Tolerance[] tolerances;

  private final List<Couple> ofSameWork;
  private final List<Couple> acrossRanks = new ArrayList<>();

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

    boolean agrees(int counter, Tolerance tolerance) {
      return difference(counter) <= tolerance.width(value(counter));
    }

    long cell() {
      return LookAlikes.cell(larger.site(), larger.size());
    }
  }

  /** With no anchor, the size is a time. Equal times bound no counter, whatever it counts. */
  LookAlikes(List<Example> examples, List<Counter> counters, boolean anchored) {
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
    tolerances = new Tolerance[counters.size()];
    for (int counter = 0; counter < tolerances.length; counter++) {
      CounterKind kind = CounterKind.of(counters.get(counter).name());
      tolerances[counter] =
          learn(couples, counter, anchored || kind.neverRepeats() ? kind : CounterKind.UNKNOWN);
    }
    couples.removeIf(this::didOtherWork);
    ofSameWork = couples;
    for (int i = 1; i < ordered.size(); i++) {
      coupleAcrossRanks(ordered, i);
    }
    acrossRanks.removeIf(this::didOtherWork);
  }

  /** How far a counter differs on the same work at most; null if there is no such bound. */
  @Nullable Tolerance tolerance(int counter) {
    return tolerances[counter];
  }

  List<Couple> ofSameWork() {
    return ofSameWork;
  }

  /**
   * Those of the same work in two processes. Each process gets its own pages and neighbours, as
   * each run does, so only these show all that its misses may differ by.
   */
  List<Couple> acrossRanks() {
    return acrossRanks;
  }

  private void coupleAcrossRanks(List<Example> ordered, int index) {
    Example larger = ordered.get(index);
    for (int i = index - 1; i >= Math.max(0, index - FARTHEST_RANK); i--) {
      Example smaller = ordered.get(i);
      if (smaller.site() != larger.site()
          || smaller.size() < (1 - SIZE_ACROSS_RANKS) * larger.size()) {
        return;
      }
      if (!ThreadExamples.areOfOneRank(smaller, larger)) {
        acrossRanks.add(new Couple(smaller, larger));
        return;
      }
    }
  }

  /** The key of the bursts of one site and size class. */
  static long cell(long site, double size) {
    return site + SizeClass.of(size);
  }

  private static @Nullable Tolerance learn(List<Couple> couples, int counter, CounterKind kind) {
    Long2IntOpenHashMap majorities = new Long2IntOpenHashMap();
    for (Couple couple : couples) {
      // A counter of work that is off by a factor shows other work, and nothing of its noise.
      if (couple.has(counter)
          && couple.value(counter) >= TELLING_VALUE
          && (!kind.countsWork() || couple.agrees(counter, Tolerance.NOISY))) {
        majorities.addTo(couple.cell(), couple.agrees(counter, Tolerance.SAME_WORK) ? 1 : -1);
      }
    }
    long agreeing = majorities.values().intStream().filter(majority -> majority > 0).count();
    // Some processors overcount flops, so those must be seen to repeat.
    boolean repeats =
        majorities.isEmpty()
            ? kind != CounterKind.FLOATING_POINT
            : agreeing >= REPEATING_SITES * majorities.size();
    if (repeats && !kind.neverRepeats()) {
      return Tolerance.SAME_WORK;
    }
    return kind.countsWork() ? Tolerance.NOISY : null;
  }

  private boolean didOtherWork(Couple couple) {
    for (int counter = 0; counter < tolerances.length; counter++) {
      Tolerance tolerance = tolerances[counter];
      if (tolerance != null && couple.has(counter) && !couple.agrees(counter, tolerance)) {
        return true;
      }
    }
    return false;
  }
}
