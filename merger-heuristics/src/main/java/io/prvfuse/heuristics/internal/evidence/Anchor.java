package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;

/** A counter that two runs share, with the tolerance that was learnt for one thread. */
public record Anchor(String name, int inBase, int inOther, Tolerance tolerance) {
  /** Checks nothing. */
  public static final Anchor NONE = new Anchor("", -1, -1, Tolerance.TIGHTEST);

  public boolean exists() {
    return inBase >= 0;
  }

  Anchor with(Tolerance learnt) {
    return new Anchor(name, inBase, inOther, learnt);
  }

  public long ofBase(BurstColumns bursts, int burst) {
    return exists() ? bursts.count(inBase, burst, Part.HEAD) : BurstTable.MISSING;
  }

  public long ofOther(BurstColumns bursts, int burst) {
    return exists() ? bursts.count(inOther, burst, Part.HEAD) : BurstTable.MISSING;
  }

  /** Two zeros confirm nothing: most bursts do no floating-point work, for example. */
  public Status verdict(long base, long other) {
    if (base < 0 || other < 0 || (base == 0 && other == 0)) {
      return Status.UNCHECKED;
    }
    return tolerance.allows(base, other) ? Status.CONFIRMED : Status.DIFFERS;
  }

  /**
   * Records what the anchor says of a pair. What the matcher knows already stays: its score, and
   * that the pair differs.
   */
  public void judge(ThreadPairs pairs, int burst, long base, long other) {
    Status verdict = verdict(base, other);
    if (pairs.verdict[burst] != Status.DIFFERS.code()) {
      pairs.verdict[burst] = (byte) verdict.code();
    }
    if (verdict != Status.UNCHECKED && Float.isNaN(pairs.score[burst])) {
      pairs.score[burst] = (float) Math.abs(base - other) / (float) Math.max(base, other);
    }
  }
}
