package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the shared counters of one thread say of two bursts. Counts are passed as columns by shared
 * counter, with the burst's index in them. The two bursts may be of one run, to measure luck.
 */
public final class Evidence {
  final CounterNoise[] counters;

  /** The counters that take part in a verdict, the anchor first. */
  private final CounterNoise[] judges;

  private final List<String> broken;

  private Evidence(List<CounterNoise> counters, List<String> broken) {
    this.counters = counters.toArray(CounterNoise[]::new);
    this.broken = broken;
    judges =
        counters.stream()
            .filter(counter -> counter.role().compareTo(CounterNoise.Role.NOISY) <= 0)
            .sorted(Comparator.comparing(CounterNoise::role))
            .toArray(CounterNoise[]::new);
  }

  /** Learns from pairs that no counter has chosen. They are indexed by the base's burst. */
  public static Evidence learn(HeadCounts counts, int[] pairs) {
    return new Evidence(CounterNoise.learn(counts, pairs), counts.broken);
  }

  /** The same with no counter but the anchor. */
  public Evidence ofAnchorAlone() {
    return new Evidence(Stream.of(judges).limit(1).toList(), broken);
  }

  /** Whether any counter could tell two bursts apart. */
  public boolean canSearch() {
    return Stream.of(counters).anyMatch(counter -> counter.role() != CounterNoise.Role.MACHINE);
  }

  /** The counters that check the pairs, the anchor first. */
  public List<String> checking() {
    return names(CounterNoise.Role.CHECKS);
  }

  /** The counters of work that gave way to a better one. */
  public List<String> noisy() {
    return names(CounterNoise.Role.NOISY);
  }

  /** The counters that were not seen to repeat on the pairs that the structure made. */
  public List<String> unproven() {
    return names(CounterNoise.Role.UNPROVEN);
  }

  /** The counters that are wrong throughout one run. */
  public List<String> broken() {
    return broken;
  }

  /**
   * Confirms two bursts if every counter that repeats agrees. Zeros alone confirm nothing, since
   * most bursts do no floating-point work, for example.
   */
  public Status verdict(long[][] base, int a, long[][] other, int b) {
    long largestAgreeing = 0;
    for (CounterNoise counter : judges) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (ours < 0 || theirs < 0) {
        continue;
      }
      if (Math.abs(ours - theirs) <= width(counter, base, a, theirs)) {
        largestAgreeing = Math.max(largestAgreeing, Math.max(ours, theirs));
      } else if (counter.role() == CounterNoise.Role.CHECKS
          || largestAgreeing <= Tuning.JITTER_COUNTS
          || Tolerance.relative(ours, theirs) > counter.limit()) {
        return Status.DIFFERS;
      }
    }
    return largestAgreeing > 0 ? Status.CONFIRMED : Status.UNCHECKED;
  }

  /** Whether the counts are so close that no other burst could fit much better. */
  public boolean isClose(long[][] base, int a, long[][] other, int b) {
    for (CounterNoise counter : counters) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (counter.role() != CounterNoise.Role.MACHINE
          && Math.min(ours, theirs) >= 0
          && Math.abs(ours - theirs) > Tuning.MEDIANS * counter.typicalDifference(ours)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether the counters that check would agree if their tolerances were this many times as wide.
   */
  public boolean agreesWithin(double factor, long[][] base, int a, long[][] other, int b) {
    for (CounterNoise counter : judges) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (counter.role() == CounterNoise.Role.CHECKS
          && Math.min(ours, theirs) >= 0
          && Math.abs(ours - theirs) > factor * width(counter, base, a, theirs)) {
        return false;
      }
    }
    return true;
  }

  /** The anchor's relative difference; NaN where it is missing or 0 in both bursts. */
  public float difference(long[][] base, int a, long[][] other, int b) {
    long ours = anchor(base, a);
    long theirs = anchor(other, b);
    return Math.min(ours, theirs) < 0 || ours + theirs == 0
        ? Float.NaN
        : (float) Math.abs(ours - theirs) / (float) Math.max(ours, theirs);
  }

  /** Whether a counter that checks is so far off that the bursts do plainly other work. */
  public boolean isOtherWork(long[][] base, int a, long[][] other, int b) {
    for (CounterNoise counter : counters) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (counter.role()
              == (judges.length == 0 ? CounterNoise.Role.UNPROVEN : CounterNoise.Role.CHECKS)
          && Math.min(ours, theirs) >= 0
          && Math.abs(ours - theirs) > width(counter, base, a, theirs)
          && Tolerance.relative(ours, theirs) > Tuning.OTHER_WORK) {
        return true;
      }
    }
    return false;
  }

  /**
   * For a pair that differs: the first counter that objects if that is not the anchor, or empty.
   */
  public String objectorBesideAnchor(long[][] base, int a, long[][] other, int b) {
    for (CounterNoise counter : judges) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (Math.min(ours, theirs) >= 0
          && Math.abs(ours - theirs) > width(counter, base, a, theirs)) {
        return counter.index() == judges[0].index() ? "" : counter.name();
      }
    }
    return "";
  }

  /** Each burst's value of the anchor. Where no counter checks the pairs, they are all missing. */
  public long[] anchors(long[][] counts, int bursts) {
    return judges.length == 0
        ? LongStream.generate(() -> BurstTable.MISSING).limit(bursts).toArray()
        : counts[judges[0].index()];
  }

  /** A bound on how far the anchor of a burst that agrees can be from this value. */
  public long reach(long anchor) {
    return anchor < 0 ? Long.MAX_VALUE : (long) judges[0].tolerance().width(anchor, 2 * anchor);
  }

  /** The sum of a burst's counts of work, by which the largest bursts of a site can be picked. */
  public long magnitude(long[][] counts, int burst) {
    long sum = 0;
    for (CounterNoise counter : counters) {
      sum +=
          counter.role() == CounterNoise.Role.MACHINE
              ? 0
              : Math.max(0, counts[counter.index()][burst]);
    }
    return sum;
  }

  /** How far a counter's value in the other run may be from that of a base burst. */
  private double width(CounterNoise counter, long[][] base, int a, long theirs) {
    double own = counter.tolerance().width(base[counter.index()][a], theirs);
    return counter.kind() == CounterKind.SOME_INSTRUCTIONS
            && judges[0].kind() == CounterKind.INSTRUCTIONS
        ? Math.max(own, Tuning.SHARE_OF_INSTRUCTIONS * (double) anchor(base, a))
        : own;
  }

  private long anchor(long[][] counts, int burst) {
    return judges.length == 0 ? BurstTable.MISSING : counts[judges[0].index()][burst];
  }

  private List<String> names(CounterNoise.Role role) {
    return Stream.of(counters)
        .filter(counter -> counter.role() == role)
        .map(CounterNoise::name)
        .toList();
  }
}
