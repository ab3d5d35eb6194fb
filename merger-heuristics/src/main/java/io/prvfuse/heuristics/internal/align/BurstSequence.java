package io.prvfuse.heuristics.internal.align;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.CallColumns;

/** What the aligner compares: a thread's bursts, or its regions. Arrays are indexed by element. */
public final class BurstSequence {
  public final int size;

  /**
   * The keys of the calls before and after. Two elements are at the same place if both are equal.
   */
  final long[] before;

  final long[] after;

  /** The bytes of those calls. */
  final long[] sizeBefore;

  final long[] sizeAfter;

  /** A key of both calls' partners, and of the communicator of the call after. */
  final long[] partners;

  private final long[] communicatorAfter;

  /** A count of the work, or missing. It is only used to tell large bursts from small ones. */
  final long[] work;

  final long[] timeNs;

  BurstSequence(long[] work) {
    this.work = work;
    size = work.length;
    before = new long[size];
    after = new long[size];
    sizeBefore = new long[size];
    sizeAfter = new long[size];
    partners = new long[size];
    communicatorAfter = new long[size];
    timeNs = new long[size];
  }

  /** A thread's bursts, with the key of each call and the work of each burst. */
  public static BurstSequence ofBursts(BurstColumns bursts, long[] callKeys, long[] work) {
    BurstSequence sequence = new BurstSequence(work);
    CallColumns.Traffic traffic = bursts.calls.traffic();
    for (int burst = 0; burst < bursts.size; burst++) {
      // A Running state has only its own function; the state before it may be in one run alone.
      sequence.before[burst] = callKeys[bursts.fromStates ? burst + 1 : burst];
      sequence.after[burst] = callKeys[burst + 1];
      sequence.sizeBefore[burst] = traffic.bytes[burst];
      sequence.sizeAfter[burst] = traffic.bytes[burst + 1];
      sequence.communicatorAfter[burst] = bursts.calls.communicator(burst + 1);
      sequence.partners[burst] =
          ((long) traffic.partner[burst] << 32 | traffic.partner[burst + 1])
              ^ sequence.communicatorAfter[burst];
      sequence.timeNs[burst] = bursts.usefulNs(burst, Part.HEAD);
    }
    return sequence;
  }

  /** The regions that end at a collective, each known by that collective. */
  BurstSequence regions(int[] endBursts) {
    BurstSequence regions = new BurstSequence(new long[endBursts.length]);
    int burst = 0;
    for (int region = 0; region < endBursts.length; region++) {
      int last = endBursts[region] - 1;
      regions.before[region] = after[last];
      regions.after[region] = after[last];
      // A collective on another communicator is as unlike as one of another size.
      regions.sizeBefore[region] = communicatorAfter[last];
      regions.sizeAfter[region] = sizeAfter[last];
      regions.partners[region] = (long) last - burst;
      for (; burst <= last; burst++) {
        boolean known = regions.work[region] >= 0 && work[burst] >= 0;
        regions.work[region] = known ? regions.work[region] + work[burst] : BurstTable.MISSING;
        regions.timeNs[region] += timeNs[burst];
      }
    }
    return regions;
  }
}
