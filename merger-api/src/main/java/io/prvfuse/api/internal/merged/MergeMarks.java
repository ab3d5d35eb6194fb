package io.prvfuse.api.internal.merged;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads back what a merged trace says of its values: their statuses and their origins. */
public final class MergeMarks {
  private final Provenance merge;
  private final int[][] providers;

  /** The counters that a run recorded, which leaves out the copies {@code NAME@N}. */
  private final int[] recorded;

  /** One thread's statuses or origins, in the order of their times. */
  public static final class Marks {
    private final LongArrayList times = new LongArrayList();
    private final IntArrayList subjects = new IntArrayList();
    private final LongArrayList values = new LongArrayList();

    /** Adds the status of a run, or the origin of a counter. */
    public void add(long timeNs, int subject, long value) {
      times.add(timeNs);
      subjects.add(subject);
      values.add(value);
    }
  }

  private interface MarkVisitor {
    void visit(int burst, Part part, int subject, long value);
  }

  /** A reader of the marks in a merge that has these counters. */
  public MergeMarks(Provenance merge, List<Counter> counters) {
    this.merge = merge;
    providers = Origins.providers(merge, counters);
    Set<String> names = Set.copyOf(Manifest.recordedCounters(merge));
    recorded =
        IntStream.range(0, counters.size())
            .filter(counter -> names.contains(counters.get(counter).name()))
            .toArray();
  }

  /** Gives a thread's bursts their marks. */
  public void read(Marks statuses, Marks origins, BurstColumns bursts) {
    bursts.baseOfMerge = merge.baseRun();
    bursts.origins = new Origins(providers, bursts.size);
    // A thread of a cut trace may have lost all its status events.
    for (int run : merge.statusRuns()) {
      bursts.statuses.put(run, new byte[bursts.size]);
      bursts.tailStatuses.put(run, new byte[bursts.size]);
    }
    visit(statuses, bursts, (burst, part, run, code) -> setStatus(bursts, burst, part, run, code));
    for (int burst = 0; burst < bursts.size; burst++) {
      // An empty head has no marks of its own, and holds no value that could be an estimate.
      if (bursts.headEndNs(burst) == bursts.beginNs(burst)) {
        setStatus(bursts, burst, Part.HEAD, merge.baseRun(), Status.CONFIRMED.code());
      }
      implyOrigins(bursts, burst, Part.HEAD);
      if (bursts.hasTail(burst)) {
        implyTailStatuses(bursts, burst);
        implyOrigins(bursts, burst, Part.TAIL);
      }
    }
    visit(
        origins,
        bursts,
        (burst, part, counter, mark) -> setOrigin(bursts, burst, part, counter, mark));
  }

  /** A mark stands at the start of its part. If several bursts start at once, it is the last's. */
  private static void visit(Marks marks, BurstColumns bursts, MarkVisitor visitor) {
    int burst = 0;
    for (int mark = 0; mark < marks.times.size() && bursts.size > 0; mark++) {
      long now = marks.times.getLong(mark);
      while (burst + 1 < bursts.size && bursts.beginNs(burst + 1) <= now) {
        burst++;
      }
      boolean atTail = bursts.hasTail(burst) && now == bursts.headEndNs(burst);
      if (atTail || now == bursts.beginNs(burst)) {
        Part part = atTail ? Part.TAIL : Part.HEAD;
        visitor.visit(burst, part, marks.subjects.getInt(mark), marks.values.getLong(mark));
      }
    }
  }

  private static void setStatus(BurstColumns bursts, int burst, Part part, int run, long code) {
    byte[] codes = (part == Part.HEAD ? bursts.statuses : bursts.tailStatuses).get(run);
    if (codes != null && code >= 1 && code <= Status.UNMATCHED.code()) {
      codes[burst] = (byte) code;
    }
  }

  private void setOrigin(BurstColumns bursts, int burst, Part part, int counter, long mark) {
    for (int run : providers[counter]) {
      if (mark == run || mark == run + Origins.ESTIMATE) {
        bursts.origins.set(counter, burst, part, (int) mark);
      }
      // A later merge may estimate a value of a run whose status it cannot change any more.
      if (mark == run + Origins.ESTIMATE) {
        setStatus(bursts, burst, part, run, Status.ESTIMATED.code());
      }
    }
  }

  private void implyOrigins(BurstColumns bursts, int burst, Part part) {
    for (int counter : recorded) {
      bursts.origins.set(counter, burst, part, ImpliedOrigin.of(bursts, counter, burst, part));
    }
  }

  /** Format 1 keeps no status for tails, and tails seldom do the same work. */
  private void implyTailStatuses(BurstColumns bursts, int burst) {
    bursts.tailStatuses.forEach(
        (run, codes) -> {
          if (codes[burst] == 0) {
            codes[burst] = (byte) impliedTailStatus(bursts, run, burst).code();
          }
        });
  }

  private Status impliedTailStatus(BurstColumns bursts, int run, int burst) {
    if (run == merge.baseRun()) {
      return Status.UNCHECKED;
    }
    for (int counter : recorded) {
      if (providers[counter][0] == run
          && bursts.count(counter, burst, Part.TAIL) != BurstColumns.MISSING) {
        return Status.DIFFERS;
      }
    }
    return Status.UNMATCHED;
  }
}
