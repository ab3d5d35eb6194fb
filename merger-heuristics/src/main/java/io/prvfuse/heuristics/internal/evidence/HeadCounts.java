package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The shared counters of one thread in both runs, indexed by counter and then by burst. */
public final class HeadCounts {
  public final BurstColumns baseBursts;
  public final BurstColumns otherBursts;
  public final long[][] base;
  public final long[][] other;

  final List<SharedCounters.Shared> counters;

  /** The counters that both runs recorded on this thread, and that are not broken. */
  final IntArrayList sound = new IntArrayList();

  final List<String> broken = new ArrayList<>();

  HeadCounts(
      SharedCounters shared,
      BurstColumns baseBursts,
      BurstColumns otherBursts,
      long[][] base,
      long[][] other) {
    this.baseBursts = baseBursts;
    this.otherBursts = otherBursts;
    this.base = base;
    this.other = other;
    counters = shared.list();
    for (int counter = 0; counter < counters.size(); counter++) {
      if (baseBursts.pieces.counts[counters.get(counter).inBase()].length == 0
          || otherBursts.pieces.counts[counters.get(counter).inOther()].length == 0) {
        continue;
      }
      if (kind(counter).countsWork() && BrokenCounter.isBroken(this, counter)) {
        broken.add(counters.get(counter).name());
      } else {
        sound.add(counter);
      }
    }
  }

  /** The counter that tells a large burst from a small one, or -1 if only the time can. */
  public int measureOfSize() {
    return sound.isEmpty() || !kind(sound.getInt(0)).countsWork() ? -1 : sound.getInt(0);
  }

  CounterKind kind(int counter) {
    return counters.get(counter).kind();
  }
}
