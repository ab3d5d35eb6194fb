package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.heads.Heads;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * One run's heads of one site, from one thread or from several.
 *
 * @param ids each head's thread and burst
 * @param issuedNs when each head's work was issued
 * @param pairIds for the base, the id of each head's present pair; negative if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Gathered(Heads heads, long[] ids, long[] issuedNs, long[] pairIds) {
  static long id(int thread, int burst) {
    return (long) thread << Integer.SIZE | burst;
  }

  static int thread(long id) {
    return (int) (id >> Integer.SIZE);
  }

  static int burst(long id) {
    return (int) id;
  }

  /** All heads of a thread, which has the given index in its run. */
  static Gathered of(Heads heads, BurstColumns bursts, int thread, IntToLongFunction pairId) {
    long[] ids = new long[heads.size];
    long[] issuedNs = new long[heads.size];
    long[] pairIds = new long[heads.size];
    Arrays.setAll(ids, burst -> id(thread, burst));
    Arrays.setAll(issuedNs, bursts::beginNs);
    Arrays.setAll(pairIds, pairId);
    // The work after a receive was issued when that message was sent.
    MessageColumns messages = bursts.messages();
    long[] sentNs = messages.sendTimes();
    for (int message = 0; message < messages.size; message++) {
      if (!messages.sent[message] && messages.doneCall[message] < bursts.size) {
        issuedNs[messages.doneCall[message]] = sentNs[message];
      }
    }
    return new Gathered(heads, ids, issuedNs, pairIds);
  }

  /** The heads of all parts, in the order in which they were issued. */
  static Gathered inOrder(List<Gathered> parts) {
    long[] issuedNs = Heads.join(parts, Gathered::issuedNs);
    int[] order = IntStream.range(0, issuedNs.length).toArray();
    LongArrays.radixSortIndirect(order, issuedNs, true);
    Heads heads = Heads.join(parts.stream().map(Gathered::heads).toList());
    return new Gathered(
            heads, Heads.join(parts, Gathered::ids), issuedNs, Heads.join(parts, Gathered::pairIds))
        .select(order);
  }

  Gathered select(int[] indexes) {
    return new Gathered(
        heads.select(indexes),
        Heads.select(ids, indexes),
        Heads.select(issuedNs, indexes),
        Heads.select(pairIds, indexes));
  }
}
