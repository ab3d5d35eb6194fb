package io.prvfuse.heuristics.internal.search;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Some bursts of one site in one run, in order: their shared counters and their sizes' keys. */
public final class Candidates {
  /** The counts, by shared counter and then by burst. */
  public final long[][] counts;

  /** For each burst, a key of the bytes of the calls on both its sides. */
  public final long[] sizes;

  /** For each burst, the number of collectives that its thread had made before it. */
  final long[] regions;

  /** Takes over the columns. */
  public Candidates(long[][] counts, long[] sizes, long[] regions) {
    this.regions = regions;
    this.counts = counts;
    this.sizes = sizes;
  }

  /** The bursts of several lists, one list after the other. */
  public static Candidates join(List<Candidates> parts) {
    long[][] counts = new long[parts.get(0).counts.length][];
    Arrays.setAll(counts, counter -> join(parts, part -> part.counts[counter]));
    return new Candidates(
        counts, join(parts, part -> part.sizes), join(parts, part -> part.regions));
  }

  /** One column of several parts, one part after the other. */
  public static <T> long[] join(List<T> parts, Function<T, long[]> column) {
    LongArrayList all = new LongArrayList();
    parts.forEach(part -> all.addElements(all.size(), column.apply(part)));
    return all.toLongArray();
  }

  /** The values of a column at some indexes. */
  public static long[] select(long[] column, int[] indexes) {
    long[] selected = new long[indexes.length];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = column[indexes[i]];
    }
    return selected;
  }

  /** The bursts at some indexes. */
  public Candidates select(int[] indexes) {
    long[][] selected = new long[counts.length][];
    Arrays.setAll(selected, counter -> select(counts[counter], indexes));
    return new Candidates(selected, select(sizes, indexes), select(regions, indexes));
  }

  /** The number of bursts. */
  public int size() {
    return sizes.length;
  }
}
