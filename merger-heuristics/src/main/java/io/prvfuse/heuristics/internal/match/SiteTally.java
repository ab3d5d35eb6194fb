package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The figures by which {@link MovingSites} judges one site, on one thread or summed over several.
 */
final class SiteTally {
  private static final Comparator<Leftover> LARGEST_FIRST =
      Comparator.comparingLong((Leftover leftover) -> -leftover.work)
          .thenComparingLong(Leftover::thread);

  /** The heads of both runs, and how many more the base has. */
  long heads;

  long surplus;

  /** The time of the base's heads that have no twin on their own thread. */
  long leftoverNs;

  /** On the threads that have a surplus: the time that messages paired, and the rest of it. */
  long byMessageNs;

  long unevenNs;

  private final List<Leftover> largestInBase = new ArrayList<>();
  private final List<Leftover> largestInOther = new ArrayList<>();

  /**
   * A head that has no twin on its own thread.
   *
   * @param reach how far the work of its twin may be from its own
   */
  private record Leftover(long thread, long work, long reach) {}

  /** The figures of one site on a thread that is matched. */
  static SiteTally of(Matching matching, Sides.Members site, int thread) {
    Evidence evidence = matching.evidence();
    Assignment picks = matching.picks();
    SiteTally tally = new SiteTally();
    tally.heads = (long) site.base().length + site.other().length;
    tally.surplus = (long) site.base().length - site.other().length;
    for (int a : site.base()) {
      long timeNs = evidence.sides.base.timeNs[a];
      if (lacksTwin(matching, a)) {
        tally.leftoverNs += timeNs;
        note(tally.largestInBase, evidence, evidence.leading(evidence.sides.base), a, thread);
      }
      if (tally.surplus != 0) {
        boolean byMessage = picks.pair[a] != ThreadPairs.NONE && picks.stage(a) == Stage.MESSAGE;
        tally.byMessageNs += byMessage ? timeNs : 0;
        tally.unevenNs += byMessage ? 0 : timeNs;
      }
    }
    for (int b : site.other()) {
      if (picks.owner[b] == ThreadPairs.NONE || lacksTwin(matching, picks.owner[b])) {
        note(tally.largestInOther, evidence, evidence.leading(evidence.sides.other), b, thread);
      }
    }
    return tally;
  }

  private static boolean lacksTwin(Matching matching, int a) {
    int b = matching.picks().pair[a];
    Status status = matching.verdicts().byCounts()[a];
    return b == ThreadPairs.NONE
        || (status == Status.DIFFERS && matching.evidence().isOtherWork(a, b))
        || (status == Status.UNCHECKED && !matching.evidence().isClose(a, b));
  }

  private static void note(
      List<Leftover> largest, Evidence evidence, long[] work, int head, int thread) {
    if (work.length > 0 && work[head] > 0) {
      keep(largest, new Leftover(thread, work[head], evidence.closeReach(work[head])));
    }
  }

  private static void keep(List<Leftover> largest, Leftover leftover) {
    int at = Collections.binarySearch(largest, leftover, LARGEST_FIRST);
    largest.add(at < 0 ? -at - 1 : at, leftover);
    if (largest.size() > Tuning.LARGEST_LEFTOVERS) {
      largest.remove(Tuning.LARGEST_LEFTOVERS);
    }
  }

  void add(SiteTally more) {
    heads += more.heads;
    surplus += more.surplus;
    leftoverNs += more.leftoverNs;
    byMessageNs += more.byMessageNs;
    unevenNs += more.unevenNs;
    more.largestInBase.forEach(leftover -> keep(largestInBase, leftover));
    more.largestInOther.forEach(leftover -> keep(largestInOther, leftover));
  }

  /** Whether a good part of the largest leftovers is close to one on another thread. */
  boolean turnsUpElsewhere() {
    double all = 0;
    double seen = 0;
    for (Leftover ours : largestInBase) {
      Predicate<Leftover> isTwin =
          theirs -> theirs.thread != ours.thread && Math.abs(theirs.work - ours.work) <= ours.reach;
      all += (double) ours.work;
      seen += largestInOther.stream().anyMatch(isTwin) ? (double) ours.work : 0;
    }
    return seen > Tuning.OFTEN * all;
  }

  void write(DataOutput out) throws IOException {
    for (long figure : new long[] {heads, surplus, leftoverNs, byMessageNs, unevenNs}) {
      out.writeLong(figure);
    }
    for (List<Leftover> largest : List.of(largestInBase, largestInOther)) {
      out.writeInt(largest.size());
      for (Leftover leftover : largest) {
        out.writeLong(leftover.thread);
        out.writeLong(leftover.work);
        out.writeLong(leftover.reach);
      }
    }
  }

  static SiteTally read(DataInput in) throws IOException {
    SiteTally tally = new SiteTally();
    tally.heads = in.readLong();
    tally.surplus = in.readLong();
    tally.leftoverNs = in.readLong();
    tally.byMessageNs = in.readLong();
    tally.unevenNs = in.readLong();
    for (List<Leftover> largest : List.of(tally.largestInBase, tally.largestInOther)) {
      for (int left = in.readInt(); left > 0; left--) {
        largest.add(new Leftover(in.readLong(), in.readLong(), in.readLong()));
      }
    }
    return tally;
  }
}
