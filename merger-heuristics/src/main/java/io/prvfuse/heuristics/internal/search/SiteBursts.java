package io.prvfuse.heuristics.internal.search;

import java.util.List;

/**
 * All bursts of one site in both runs, on one thread or on several, with the pairs that they have
 * so far. An id holds a thread's index and a burst's.
 *
 * @param computeNs the compute time of each base burst
 * @param pairIds the id of each base burst's pair, which may be at another site; or negative
 * @param verdicts the status code of each base burst's pair
 * @param spokenFor for each burst of the other run, 1 if a burst of another site has a sound claim
 */
@SuppressWarnings("ArrayRecordComponent")
public record SiteBursts(
    Candidates base,
    long[] baseIds,
    long[] computeNs,
    long[] pairIds,
    long[] verdicts,
    Candidates other,
    long[] otherIds,
    long[] spokenFor) {
  /** The id of a burst. */
  public static long id(int thread, int burst) {
    return (long) thread << Integer.SIZE | burst;
  }

  /** The thread's index in an id. */
  public static int thread(long id) {
    return (int) (id >> Integer.SIZE);
  }

  /** The burst's index in an id. */
  public static int burst(long id) {
    return (int) id;
  }

  /** The bursts of several threads, one thread after the other. */
  public static SiteBursts join(List<SiteBursts> parts) {
    return new SiteBursts(
        Candidates.join(parts.stream().map(SiteBursts::base).toList()),
        Candidates.join(parts, SiteBursts::baseIds),
        Candidates.join(parts, SiteBursts::computeNs),
        Candidates.join(parts, SiteBursts::pairIds),
        Candidates.join(parts, SiteBursts::verdicts),
        Candidates.join(parts.stream().map(SiteBursts::other).toList()),
        Candidates.join(parts, SiteBursts::otherIds),
        Candidates.join(parts, SiteBursts::spokenFor));
  }

  /** The same bursts in another order. */
  public SiteBursts reordered(int[] baseOrder, int[] otherOrder) {
    return new SiteBursts(
        base.select(baseOrder),
        Candidates.select(baseIds, baseOrder),
        Candidates.select(computeNs, baseOrder),
        Candidates.select(pairIds, baseOrder),
        Candidates.select(verdicts, baseOrder),
        other.select(otherOrder),
        Candidates.select(otherIds, otherOrder),
        Candidates.select(spokenFor, otherOrder));
  }
}
