package io.prvfuse.heuristics.internal.heads;

import it.unimi.dsi.fastutil.HashCommon;

/** Combines numbers into a 64-bit key, which two different tuples share only by rare chance. */
public final class Hashes {
  private Hashes() {}

  public static long of(long first, long second) {
    return HashCommon.murmurHash3(first * 0x9E3779B97F4A7C15L + second + 1);
  }
}
