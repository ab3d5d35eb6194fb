package io.prvfuse.heuristics.internal.training;

import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.heads.Hashes;
import it.unimi.dsi.fastutil.doubles.DoubleComparators;
import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Draws a bounded sample of a run's heads and tails, the same number from each thread. Half of the
 * chances are shared equally among the kinds of burst, so that rare ones are known, and half go by
 * the work. Each part gets a ticket from a hash of its position, and the lowest tickets win, so the
 * sample is the same every time.
 */
public final class TrainingSample {
  /** If the threads are too many to give this many each, some are passed over. */
  private static final int FEWEST_OF_A_THREAD = 20;

  /**
   * An example that was drawn.
   *
   * @param confirmed whether it is the source of a confirmed pair
   */
  public record Drawn(Example example, boolean confirmed, double ticket) {}

  private final BurstColumns bursts;
  private final ThreadExamples examples;
  private final BitSet confirmed;

  // A slot is twice a burst's index, and one more for its tail. Kind 0 is for slots with no work.
  private final int[] kindOfSlot;
  private final IntArrayList partsOfKind = IntArrayList.of(0);
  private double totalSize;

  private TrainingSample(BurstColumns bursts, ThreadExamples.Columns columns, BitSet confirmed) {
    this.bursts = bursts;
    this.confirmed = confirmed;
    examples = new ThreadExamples(bursts, columns);
    kindOfSlot = new int[2 * bursts.size];
    sortIntoKinds();
  }

  /**
   * The sample, lowest ticket first, so that any first part of it is a fair sample too.
   *
   * @param confirmed the bursts of a thread that are the source of a confirmed pair
   */
  public static List<Drawn> of(
      Run run,
      List<ThreadId> all,
      ThreadExamples.Columns columns,
      Function<ThreadId, BitSet> confirmed,
      int most) {
    List<ThreadId> threads = someThreads(all, Math.max(1, most / FEWEST_OF_A_THREAD));
    List<Drawn> sample = new ArrayList<>();
    Parallel.inOrder(
        threads.size(),
        run.workspace().threads(),
        index -> {
          ThreadId thread = threads.get(index);
          return new TrainingSample(BurstColumns.of(run, thread), columns, confirmed.apply(thread))
              .draw(index, most / threads.size());
        },
        sample::addAll);
    sample.sort(Comparator.comparingDouble(Drawn::ticket));
    return sample;
  }

  /** The first thread is always among them, since it often has a job of its own. */
  private static List<ThreadId> someThreads(List<ThreadId> all, int most) {
    List<ThreadId> threads = new ArrayList<>(all);
    if (threads.size() > most) {
      threads
          .subList(1, threads.size())
          .sort(Comparator.comparingLong(id -> Hashes.of(id.task(), id.thread())));
    }
    return threads.subList(0, Math.min(threads.size(), most));
  }

  /** Parts are of one kind if they have the same site, size class and verdict. */
  private void sortIntoKinds() {
    Long2IntOpenHashMap kinds = new Long2IntOpenHashMap();
    for (int slot = 0; slot < kindOfSlot.length; slot++) {
      long size =
          slot % 2 == 0 || bursts.hasTail(slot / 2) ? examples.size(slot / 2, part(slot)) : 0;
      if (size > 0) {
        long site = examples.site(slot / 2, part(slot));
        long key = site + 2L * SizeClass.of((double) size) + (isConfirmed(slot) ? 1 : 0);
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
  }

  private List<Drawn> draw(int thread, int wanted) {
    double[] tickets = new double[kindOfSlot.length];
    DoubleHeapPriorityQueue lowest =
        new DoubleHeapPriorityQueue(DoubleComparators.OPPOSITE_COMPARATOR);
    for (int slot = 0; slot < tickets.length; slot++) {
      if (kindOfSlot[slot] != 0) {
        tickets[slot] = (double) (Hashes.of(thread, slot) >>> 1) / chance(slot);
        if (lowest.size() == wanted && tickets[slot] < lowest.firstDouble()) {
          lowest.dequeueDouble();
        }
        if (lowest.size() < wanted) {
          lowest.enqueue(tickets[slot]);
        }
      }
    }
    List<Drawn> drawn = new ArrayList<>();
    for (int slot = 0; slot < tickets.length; slot++) {
      if (kindOfSlot[slot] != 0 && tickets[slot] <= lowest.firstDouble()) {
        drawn.add(
            new Drawn(examples.withCounts(slot / 2, part(slot)), isConfirmed(slot), tickets[slot]));
      }
    }
    return drawn;
  }

  private double chance(int slot) {
    double ofKind = 1.0 / (partsOfKind.size() - 1) / partsOfKind.getInt(kindOfSlot[slot]);
    return ofKind + (double) examples.size(slot / 2, part(slot)) / totalSize;
  }

  private boolean isConfirmed(int slot) {
    return part(slot) == Part.HEAD && confirmed.get(slot / 2);
  }

  private static Part part(int slot) {
    return slot % 2 == 0 ? Part.HEAD : Part.TAIL;
  }
}
