package io.prvfuse.heuristics.internal.heads;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Heads of one run, as columns. They are those of one thread in time order, or those of one site
 * gathered from all threads. Nobody changes the arrays.
 */
public final class Heads {
  public final int size;

  /** By shared counter and then by head. */
  public final long[][] counts;

  /** The keys of the calls on both sides, which are the same in both runs. */
  public final long[] callBefore;

  public final long[] callAfter;
  public final long[] timeNs;

  /** The number of collectives that the thread had made before the head. */
  public final long[] region;

  /** The heads during which tracing was off. They are several in one, and get no pair. */
  public final BitSet acrossGap = new BitSet();

  private final Supplier<Messages> unpacker;
  private @Nullable Messages messages;

  /**
   * What the calls on both sides sent and received.
   *
   * @param partners a key of both calls' partners, and of the communicator of the call after
   */
  @SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
  public record Messages(long[] bytesBefore, long[] bytesAfter, long[] partners) {
    public boolean sameSizes(int head, Messages others, int other) {
      return bytesBefore[head] == others.bytesBefore[other]
          && bytesAfter[head] == others.bytesAfter[other];
    }
  }

  /** The heads of a thread, with the key of each call and the indexes of the shared counters. */
  Heads(BurstColumns bursts, long[] calls, int[] counters) {
    size = bursts.size;
    counts = new long[counters.length][];
    Arrays.setAll(counts, counter -> ThreadColumns.headCounts(bursts, counters[counter]));
    callAfter = Arrays.copyOfRange(calls, 1, size + 1);
    // A Running state has only its own function; the state before it may be in one run alone.
    callBefore = bursts.fromStates ? callAfter : Arrays.copyOf(calls, size);
    timeNs = ThreadColumns.computeNs(bursts);
    region = new long[size];
    for (int head = 0; head < size; head++) {
      region[head] = bursts.region[head];
      if (bursts.isAcrossGap(head)) {
        acrossGap.set(head);
      }
    }
    unpacker = () -> messagesOf(bursts);
  }

  /** Builds each column from the same column of some other heads. */
  private Heads(int counters, Function<Function<Heads, long[]>, long[]> column) {
    counts = new long[counters][];
    Arrays.setAll(counts, counter -> column.apply(heads -> heads.counts[counter]));
    callBefore = column.apply(heads -> heads.callBefore);
    callAfter = column.apply(heads -> heads.callAfter);
    timeNs = column.apply(heads -> heads.timeNs);
    region = column.apply(heads -> heads.region);
    size = timeNs.length;
    Messages known =
        new Messages(
            column.apply(heads -> heads.messages().bytesBefore),
            column.apply(heads -> heads.messages().bytesAfter),
            column.apply(heads -> heads.messages().partners));
    unpacker = () -> known;
  }

  /** The heads of one or more lists, one list after the other. */
  public static Heads join(List<Heads> parts) {
    return new Heads(parts.get(0).counts.length, column -> join(parts, column));
  }

  /** One column of several parts, one part after the other. */
  public static <T> long[] join(List<T> parts, Function<T, long[]> column) {
    return parts.stream().map(column).flatMapToLong(Arrays::stream).toArray();
  }

  /** The heads at some indexes, none of them across a gap. */
  public Heads select(int[] indexes) {
    return new Heads(counts.length, column -> select(column.apply(this), indexes));
  }

  /** The values of a column at some indexes. */
  public static long[] select(long[] column, int[] indexes) {
    long[] selected = new long[indexes.length];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = column[indexes[i]];
    }
    return selected;
  }

  /** Linking the messages takes time, so it waits until they are asked for. */
  public Messages messages() {
    if (messages == null) {
      messages = unpacker.get();
    }
    return messages;
  }

  private static Messages messagesOf(BurstColumns bursts) {
    CallColumns.Traffic traffic = bursts.calls.traffic();
    long[] partners = new long[bursts.size];
    for (int head = 0; head < partners.length; head++) {
      partners[head] =
          ((long) traffic.partner[head] << Integer.SIZE | traffic.partner[head + 1])
              ^ bursts.calls.communicator(head + 1);
    }
    return new Messages(
        Arrays.copyOf(traffic.bytes, bursts.size),
        Arrays.copyOfRange(traffic.bytes, 1, bursts.size + 1),
        partners);
  }
}
