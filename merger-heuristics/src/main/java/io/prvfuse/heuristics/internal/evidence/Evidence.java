package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.heads.Heads;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the shared counters say of a head of the base and one of the other run. */
public final class Evidence {
  public final Sides sides;
  final CounterNoise[] counters;

  /** The counters that take part in a verdict, the anchor first. */
  private final CounterNoise[] judges;

  /** The base's instructions, or empty if it shares none that are sound. */
  private final long[] instructions;

  private final long[][] base;
  private final long[][] other;

  /** Learns how well the counters repeat from pairs, which are indexed by the base's head. */
  public Evidence(Sides sides, SoundCounters sound, int[] pairs) {
    this(sides, sound.instructions(sides), CounterNoise.learn(sides, sound.indexes(), pairs));
  }

  private Evidence(Sides sides, long[] instructions, List<CounterNoise> learnt) {
    this.sides = sides;
    this.instructions = instructions;
    base = sides.base.counts;
    other = sides.other.counts;
    counters =
        learnt.stream()
            .sorted(Comparator.comparing(CounterNoise::role))
            .toArray(CounterNoise[]::new);
    judges =
        Stream.of(counters)
            .filter(counter -> counter.role() != CounterNoise.Role.SILENT)
            .toArray(CounterNoise[]::new);
  }

  /** The same with no counter but the anchor. */
  public Evidence ofAnchorAlone() {
    return new Evidence(sides, instructions, Stream.of(judges).limit(1).toList());
  }

  /** What each counter that checks the pairs says alone. */
  List<Evidence> ofEachCounter() {
    return Stream.of(judges)
        .filter(counter -> counter.role() == CounterNoise.Role.CHECKS)
        .map(counter -> new Evidence(sides, instructions, List.of(counter)))
        .toList();
  }

  /** The counters that check the pairs, the anchor first. */
  public List<String> checking() {
    return names(CounterNoise.Role.CHECKS);
  }

  /** The counters of work that gave way to a better one. */
  public List<String> noisy() {
    return names(CounterNoise.Role.NOISY);
  }

  /** The values of the counter that is most likely to repeat; empty if the runs share none. */
  public long[] leading(Heads heads) {
    return counters.length == 0 ? new long[0] : heads.counts[counters[0].index()];
  }

  /** A bound on how far the leading counter of a head that agrees can be from a value. */
  public long reach(long value) {
    return (long) counters[0].tolerance().width(1.02 * (double) value);
  }

  /** How far the leading counter of a head that is close can be from a value. */
  public long closeReach(long value) {
    return (long) (Tuning.MEDIANS * counters[0].typicalDifference(value));
  }

  /**
   * Confirms two heads if every counter that repeats agrees. Zeros alone confirm nothing, since
   * most heads do no floating-point work, for example.
   */
  public Status verdict(int a, int b) {
    long largestAgreeing = 0;
    for (CounterNoise counter : judges) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (ours < 0 || theirs < 0) {
        continue;
      }
      if (agrees(counter, a, theirs)) {
        largestAgreeing = Math.max(largestAgreeing, Math.max(ours, theirs));
      } else if (counter.role() == CounterNoise.Role.CHECKS
          || largestAgreeing <= Tolerance.SAME_WORK.counts()
          || Tolerance.relative(ours, theirs) > 2 * Tuning.MOST_NOISE) {
        return Status.DIFFERS;
      }
    }
    return largestAgreeing > 0 ? Status.CONFIRMED : Status.UNCHECKED;
  }

  /** Whether the counts are so close that no other head could fit much better. */
  public boolean isClose(int a, int b) {
    for (CounterNoise counter : counters) {
      long ours = base[counter.index()][a];
      long theirs = other[counter.index()][b];
      if (counter.role() != CounterNoise.Role.NOISY
          && Math.min(ours, theirs) >= 0
          && Math.abs(ours - theirs) > Tuning.MEDIANS * counter.typicalDifference(ours)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the two heads do plainly other work, and not just some allocation more. */
  public boolean isOtherWork(int a, int b) {
    return isOffBy(Tuning.OTHER_WORK, a, other, b);
  }

  /** Whether a counter that checks disagrees by more than a share with a head of either run. */
  public boolean isOffBy(double share, int a, long[][] counts, int head) {
    for (CounterNoise counter : judges) {
      long ours = base[counter.index()][a];
      long theirs = counts[counter.index()][head];
      if (counter.role() == CounterNoise.Role.CHECKS
          && Math.min(ours, theirs) >= 0
          && Math.abs(ours - theirs) > Tuning.NEAR_MISS * counter.tolerance().width((double) ours)
          && !agrees(counter, a, theirs)
          && Tolerance.relative(ours, theirs) > share) {
        return true;
      }
    }
    return false;
  }

  /** The anchor's relative difference; NaN where it is missing or 0 in both heads. */
  public float difference(int a, int b) {
    long ours = judges.length == 0 ? BurstTable.MISSING : base[judges[0].index()][a];
    long theirs = judges.length == 0 ? BurstTable.MISSING : other[judges[0].index()][b];
    return Math.min(ours, theirs) < 0 || ours + theirs == 0
        ? Float.NaN
        : (float) Math.abs(ours - theirs) / (float) Math.max(ours, theirs);
  }

  /**
   * For a pair that differs: the first counter that objects if that is not the anchor, or empty.
   */
  public String objectorBesideAnchor(int a, int b) {
    for (CounterNoise counter : judges) {
      long theirs = other[counter.index()][b];
      if (Math.min(base[counter.index()][a], theirs) >= 0 && !agrees(counter, a, theirs)) {
        return counter.index() == judges[0].index() ? "" : counter.name();
      }
    }
    return "";
  }

  /** A difference in branches, loads or stores may also be small beside all the instructions. */
  private boolean agrees(CounterNoise counter, int a, long theirs) {
    long ours = base[counter.index()][a];
    return counter.tolerance().allows(ours, theirs)
        || (counter.kind() == CounterKind.SOME_INSTRUCTIONS
            && instructions.length > 0
            && Math.abs(ours - theirs) <= Tuning.SHARE_OF_INSTRUCTIONS * (double) instructions[a]);
  }

  private List<String> names(CounterNoise.Role role) {
    return Stream.of(counters)
        .filter(counter -> counter.role() == role)
        .map(CounterNoise::name)
        .toList();
  }
}
