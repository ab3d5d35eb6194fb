package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.heads.Sides;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The shared counters that can be used on some heads.
 *
 * @param indexes those that both runs recorded there, and that are not broken
 * @param broken the names of those that are wrong throughout one run
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record SoundCounters(int[] indexes, List<String> broken) {
  public static SoundCounters of(Sides sides) {
    IntArrayList sound = new IntArrayList();
    List<String> broken = new ArrayList<>();
    for (int counter = 0; counter < sides.counters.size(); counter++) {
      if (!hasValues(sides.base.counts[counter]) || !hasValues(sides.other.counts[counter])) {
        continue;
      }
      if (sides.counters.get(counter).kind().countsWork()
          && BrokenCounter.isBroken(sides, counter, sound.isEmpty() ? -1 : sound.getInt(0))) {
        broken.add(sides.counters.get(counter).name());
      } else {
        sound.add(counter);
      }
    }
    return new SoundCounters(sound.toIntArray(), broken);
  }

  /** The base's counts of all instructions, or none if those are not among the sound counters. */
  long[] instructions(Sides sides) {
    return indexes.length > 0 && sides.counters.get(indexes[0]).kind() == CounterKind.INSTRUCTIONS
        ? sides.base.counts[indexes[0]]
        : new long[0];
  }

  private static boolean hasValues(long[] column) {
    return Arrays.stream(column).anyMatch(value -> value != BurstTable.MISSING);
  }
}
