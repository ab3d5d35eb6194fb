package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.Site;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the bursts that hold failed polls and no mark for them.
 *
 * <p>Extrae marks the first failed poll of a kind. It marks no other until such a poll succeeds,
 * and then reports how long the failed ones took in all. Many bursts can lie in between. Whatever
 * part of the reported time does not fit in the other bursts must lie in this one. For example, if
 * 20 s are reported and the other bursts last 3 s together, this burst polled for at least 17 s.
 *
 * <p>Only times are used, so a run is divided in the same way whichever counters it has.
 */
final class UnmarkedWaiting {
  /**
   * A head is waiting if polls are certain to take this share of it. The share is low because
   * Extrae's own overhead and the loop around the polls are not in the reported time.
   */
  private static final double LEAST_SHARE = 0.2;

  /**
   * A few polls can take long, as when the process is descheduled, but they hardly change its
   * counts. And a loop that polls once for each item of a batch does work that repeats from run to
   * run.
   */
  private static final int LEAST_POLLS = 2000;

  private final Polls events;
  private final BurstBounds bounds;
  private final List<Site> sites;
  private final boolean cutTrace;
  private final long[] headEnd;

  /** For each burst, a bit for each kind of poll that it has a mark of. */
  private final int[] marks;

  /** For each burst, the least time that its head can have spent in failed polls. */
  private final long[] polledNs;

  /** How many polls that time stands for. */
  private final double[] polls;

  private UnmarkedWaiting(Polls events, BurstBounds bounds, List<Site> sites, boolean cutTrace) {
    this.events = events;
    this.bounds = bounds;
    this.sites = sites;
    this.cutTrace = cutTrace;
    headEnd = bounds.end().clone();
    marks = new int[bounds.size()];
    polledNs = new long[bounds.size()];
    polls = new double[bounds.size()];
  }

  /** The bursts that wait from their start, as far as the trace can tell. */
  static BitSet find(Polls events, BurstBounds bounds, List<Site> sites, boolean cutTrace) {
    return events.reports == 0
        ? new BitSet()
        : new UnmarkedWaiting(events, bounds, sites, cutTrace).find();
  }

  private BitSet find() {
    int burst = 0;
    for (int event = 0; event < events.size(); event++) {
      while (burst < bounds.size() && bounds.end()[burst] < events.timeNs.getLong(event)) {
        burst++;
      }
      if (burst < bounds.size() && events.timeNs.getLong(event) >= bounds.begin()[burst]) {
        read(event, burst);
      }
    }
    BitSet waiting = new BitSet();
    for (burst = 0; burst < bounds.size(); burst++) {
      waiting.set(
          burst,
          polls[burst] >= LEAST_POLLS
              && (double) polledNs[burst] >= LEAST_SHARE * (double) headNs(burst));
    }
    return waiting;
  }

  private void read(int event, int burst) {
    int kind = 1 << events.kind.getInt(event);
    if (events.isMark(event)) {
      marks[burst] |= kind;
      headEnd[burst] = Math.min(headEnd[burst], events.timeNs.getLong(event));
    } else {
      share(kind, burst, events.count.getLong(event), events.lengthNs.getLong(event));
    }
  }

  /** Works out how much of the time that is reported at a burst's end must lie in each head. */
  private void share(int kind, int last, long reportedPolls, long reportedNs) {
    // MPI_Test, MPI_Testany and the like share an event type, but each keeps its own sum.
    String poll = call(last + 1);
    int sinceSuccess = last;
    while (sinceSuccess > 0 && !call(sinceSuccess).equals(poll)) {
      sinceSuccess--;
    }
    int marked = sinceSuccess;
    while (marked <= last && (marks[marked] & kind) == 0) {
      marked++;
    }
    boolean hasMark = marked <= last;
    if (!hasMark && cutTrace && !call(sinceSuccess).equals(poll)) {
      // Some of the reported polls came before the cut.
      return;
    }
    int first = hasMark ? marked + 1 : sinceSuccess;
    long spanNs = hasMark ? bounds.end()[marked] - headEnd[marked] : 0;
    for (int burst = first; burst <= last; burst++) {
      spanNs += bounds.end()[burst] - bounds.begin()[burst];
    }
    // Extrae keeps one sum for all threads, so a time that does not fit holds other threads' polls.
    for (int burst = first; burst <= last && reportedNs <= spanNs; burst++) {
      long certainNs = Math.max(0, reportedNs - (spanNs - headNs(burst)));
      polledNs[burst] += certainNs;
      polls[burst] += (double) reportedPolls * (double) certainNs / (double) reportedNs;
    }
  }

  private long headNs(int burst) {
    return headEnd[burst] - bounds.begin()[burst];
  }

  private String call(int call) {
    return sites.get(bounds.site()[call]).call();
  }
}
