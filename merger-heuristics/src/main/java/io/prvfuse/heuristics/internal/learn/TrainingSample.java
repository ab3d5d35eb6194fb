package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Draws a bounded sample of a run's heads and tails. Half of the chances are shared equally among
 * the kinds of burst, so that rare ones are known, and half go by the work.
 *
 * <p>Each part gets a ticket from a hash of its position, and the lowest tickets win. The sample is
 * therefore the same in whichever order the threads are visited.
 */
final class TrainingSample {
  private static final int MOST_EXAMPLES = 24_000;

  /**
   * An example that was drawn.
   *
   * @param confirmed whether it is the source of a confirmed pair
   */
  record Drawn(Example example, boolean confirmed, double ticket, long position) {}

  private final NavigableSet<Drawn> drawn =
      new TreeSet<>(Comparator.comparingDouble(Drawn::ticket).thenComparingLong(Drawn::position));
  private volatile double highestTicket = Double.POSITIVE_INFINITY;

  private TrainingSample() {}

  /**
   * The sample, lowest ticket first, so that any first part of it is a fair sample too.
   *
   * @param confirmed the bursts of a thread that are the source of a confirmed pair
   */
  static List<Drawn> of(
      Run run,
      List<ThreadId> threads,
      ThreadExamples.Columns columns,
      Function<ThreadId, BitSet> confirmed) {
    TrainingSample sample = new TrainingSample();
    Parallel.forEach(
        threads.size(),
        run.workspace().threads(),
        index -> {
          BurstColumns bursts = BurstColumns.of(run, threads.get(index));
          sample.draw(
              bursts, index, new ThreadExamples(bursts, columns), confirmed.apply(bursts.thread()));
        });
    return List.copyOf(sample.drawn);
  }

  private void draw(BurstColumns bursts, int thread, ThreadExamples examples, BitSet confirmed) {
    // A slot is twice the burst's index, and one more for its tail.
    int[] kindOfSlot = new int[2 * bursts.size];
    Long2IntOpenHashMap kinds = new Long2IntOpenHashMap();
    IntArrayList partsOfKind = IntArrayList.of(0);
    double totalSize = 0;
    for (int slot = 0; slot < kindOfSlot.length; slot++) {
      long size =
          slot % 2 == 0 || bursts.hasTail(slot / 2) ? examples.size(slot / 2, part(slot)) : 0;
      if (size > 0) {
        long sizeAndStatus = SizeClass.of((double) size) * 2L + (confirmed.get(slot / 2) ? 1 : 0);
        long key = ThreadExamples.key(examples.site(slot / 2, part(slot)), sizeAndStatus);
        int kind = kinds.get(key);
        if (kind == 0) {
          kind = partsOfKind.size();
          kinds.put(key, kind);
          partsOfKind.add(0);
        }
        kindOfSlot[slot] = kind;
        partsOfKind.elements()[kind]++;
        totalSize += (double) size;
      }
    }
    for (int slot = 0; slot < kindOfSlot.length; slot++) {
      if (kindOfSlot[slot] != 0) {
        int burst = slot / 2;
        double chance =
            1.0 / kinds.size() / partsOfKind.getInt(kindOfSlot[slot])
                + (double) examples.size(burst, part(slot)) / totalSize;
        long position = (long) thread << Integer.SIZE | slot;
        double ticket = (double) (ThreadExamples.key(position, 0) >>> 1) / chance;
        if (ticket <= highestTicket) {
          boolean isConfirmed = part(slot) == Part.HEAD && confirmed.get(burst);
          keep(new Drawn(examples.withCounts(burst, part(slot)), isConfirmed, ticket, position));
        }
      }
    }
  }

  private static Part part(int slot) {
    return slot % 2 == 0 ? Part.HEAD : Part.TAIL;
  }

  private synchronized void keep(Drawn candidate) {
    drawn.add(candidate);
    if (drawn.size() > MOST_EXAMPLES) {
      drawn.pollLast();
      highestTicket = drawn.last().ticket();
    }
  }
}
