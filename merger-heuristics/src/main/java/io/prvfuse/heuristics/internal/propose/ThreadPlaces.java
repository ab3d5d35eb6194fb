package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import java.util.Arrays;

/** The keys of one thread's calls in both runs, which are equal where the calls are the same. */
public final class ThreadPlaces {
  public final BurstColumns base;
  public final BurstColumns other;
  final long[] baseKeys;
  final long[] otherKeys;

  public ThreadPlaces(BurstColumns base, BurstColumns other) {
    this.base = base;
    this.other = other;
    SiteKeys keys = SiteKeys.choose(base, other);
    baseKeys = keys.ofCalls(base);
    otherKeys = keys.ofCalls(other);
  }

  /** The key of the site of a base burst, which is the calls on both its sides. */
  public long baseSite(int burst) {
    return site(base, baseKeys, burst);
  }

  /** The key of the site of a burst of the other run. */
  public long otherSite(int burst) {
    return site(other, otherKeys, burst);
  }

  /** Whether both threads make the same calls with the same messages. */
  boolean areIdentical() {
    if (base.fromStates || !Arrays.equals(baseKeys, otherKeys)) {
      return false;
    }
    MessageColumns ours = base.messages();
    MessageColumns theirs = other.messages();
    return Arrays.equals(ours.postCall, theirs.postCall)
        && Arrays.equals(ours.doneCall, theirs.doneCall)
        && Arrays.equals(ours.peer, theirs.peer)
        && Arrays.equals(ours.tag, theirs.tag)
        && Arrays.equals(ours.bytes, theirs.bytes);
  }

  private static long site(BurstColumns bursts, long[] keys, int burst) {
    return Hashes.of(bursts.fromStates ? 0 : keys[burst], keys[burst + 1]);
  }
}
