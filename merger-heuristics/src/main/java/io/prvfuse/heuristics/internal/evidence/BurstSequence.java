package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.CallColumns;
import java.util.function.IntToLongFunction;

/** What the aligner compares: a thread's bursts, or its regions. Arrays are indexed by element. */
public final class BurstSequence {
  public final int size;

  /** Whether the elements are Running states. */
  final boolean fromStates;

  /**
   * The keys of the calls before and after. Two elements are at the same place if both are equal.
   */
  public final long[] before;

  final long[] after;

  /** The bytes of those calls. */
  final long[] sizeBefore;

  final long[] sizeAfter;

  /** A key of both calls' partners. */
  final long[] partners;

  /** The anchor's value, or missing. */
  public final long[] work;

  final long[] timeNs;

  private BurstSequence(int size, boolean fromStates) {
    this.fromStates = fromStates;
    this.size = size;
    before = new long[size];
    after = new long[size];
    sizeBefore = new long[size];
    sizeAfter = new long[size];
    partners = new long[size];
    work = new long[size];
    timeNs = new long[size];
  }

  public static BurstSequence ofBursts(
      BurstColumns bursts, long[] callKeys, IntToLongFunction anchorValue) {
    BurstSequence sequence = new BurstSequence(bursts.size, bursts.fromStates);
    CallColumns calls = bursts.calls;
    for (int burst = 0; burst < bursts.size; burst++) {
      // A Running state has only its own function; the state before it may be in one run alone.
      sequence.before[burst] = callKeys[bursts.fromStates ? burst + 1 : burst];
      sequence.after[burst] = callKeys[burst + 1];
      sequence.sizeBefore[burst] = calls.traffic().bytes[burst];
      sequence.sizeAfter[burst] = calls.traffic().bytes[burst + 1];
      sequence.partners[burst] =
          (long) calls.traffic().partner[burst] << 32 | calls.traffic().partner[burst + 1];
      sequence.work[burst] = anchorValue.applyAsLong(burst);
      sequence.timeNs[burst] = bursts.usefulNs(burst, Part.HEAD);
    }
    return sequence;
  }

  /** The regions that end at a collective, each known by that collective. */
  public BurstSequence regions(int[] endBursts) {
    BurstSequence regions = new BurstSequence(endBursts.length, false);
    int burst = 0;
    for (int region = 0; region < endBursts.length; region++) {
      int last = endBursts[region] - 1;
      regions.before[region] = after[last];
      regions.after[region] = after[last];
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
