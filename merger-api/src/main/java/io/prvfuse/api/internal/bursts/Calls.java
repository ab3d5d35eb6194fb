package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.ThreadId;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** Gathers one thread's calls, and decides what its bursts are. */
final class Calls {
  private static final long NEVER = -1;

  boolean leftOut;

  private final Sites sites;

  // These become the columns of BurstBounds.
  private int size;
  private long[] begin = {};
  private long[] end = {};
  private int[] site = {};
  private long[] bytes = {};
  private long[] communicator = {};

  /** The sites of callers that came outside a call, by their time. */
  private final Long2IntOpenHashMap callersAt = new Long2IntOpenHashMap(0);

  // Of calls that were left out, the trace may still say from time to time how long they took.
  private final LongArrayList reportedAt = new LongArrayList();
  private final LongArrayList reportedNs = new LongArrayList();

  private long enteredAt = NEVER;
  private long leftAt = NEVER;

  /** When the first call was entered, unless the trace begins inside one. */
  private long firstEntry = NEVER;

  private boolean initialises;
  private boolean communicates;

  Calls(Sites sites, int expected) {
    this.sites = sites;
    makeRoom(expected);
  }

  void enter(long timeNs, int call, CallKind kind) {
    initialises |= kind == CallKind.INITIALISES;
    communicates |= kind == CallKind.COMMUNICATES;
    if (leftAt != NEVER) {
      addBurst(leftAt, timeNs);
      leftAt = NEVER;
    } else if (enteredAt == NEVER) {
      firstEntry = timeNs;
    } else {
      return;
    }
    site[size] = call;
    enteredAt = timeNs;
  }

  void leave(long timeNs) {
    leftAt = timeNs;
  }

  boolean enteredAt(long timeNs) {
    return timeNs == enteredAt;
  }

  void addBytes(long more) {
    bytes[size] = Math.max(bytes[size], 0) + more;
  }

  void setCommunicator(long key) {
    communicator[size] = key;
  }

  void addCallers(long timeNs, int callers) {
    if (timeNs == enteredAt) {
      site[size] = sites.extend(site[size], callers);
    }
    callersAt.put(timeNs, callers);
  }

  void addTimeInCalls(long timeNs, long lengthNs) {
    reportedAt.add(timeNs);
    reportedNs.add(lengthNs);
  }

  /** As {@link io.prvfuse.api.internal.columns.BurstColumns#mpiNsBefore}. */
  long[] timeInCalls(BurstBounds bounds) {
    long[] sums = new long[bounds.fromStates() && !reportedAt.isEmpty() ? bounds.size() + 1 : 0];
    int burst = 0;
    for (int report = 0; report < reportedAt.size() && sums.length > 0; report++) {
      while (burst < bounds.size() && bounds.begin()[burst] < reportedAt.getLong(report)) {
        burst++;
      }
      sums[burst] += reportedNs.getLong(report);
    }
    return sums;
  }

  /**
   * A burst is the time between two calls. Where the calls do not divide the thread's work, it is a
   * Running state.
   */
  BurstBounds bounds(ThreadId thread, States states) {
    boolean worker = thread.thread() > 1 && !initialises;
    // An OpenMP worker that only asks for its rank must be read like the workers that do not.
    boolean onlyAsks = worker && !communicates;
    if (enteredAt == NEVER || (states.areKnown() && (leftOut || onlyAsks))) {
      return fromStates(states);
    }
    if (worker && states.size() > 0) {
      addOuterBursts(states.beginNs(0), states.endNs(states.size() - 1));
    }
    return size == 0 && states.size() > 0
        ? fromStates(states)
        : new BurstBounds(size, false, begin, end, site, bytes, communicator);
  }

  /**
   * A worker has no MPI_Init and MPI_Finalize, so its work before the first call and after the last
   * counts too.
   */
  private void addOuterBursts(long startNs, long stopNs) {
    if (startNs < firstEntry) {
      addBurst(0, 0);
      System.arraycopy(begin, 0, begin, 1, size - 1);
      System.arraycopy(end, 0, end, 1, size - 1);
      System.arraycopy(site, 0, site, 1, size);
      System.arraycopy(bytes, 0, bytes, 1, size);
      System.arraycopy(communicator, 0, communicator, 1, size);
      begin[0] = startNs;
      end[0] = firstEntry;
      site[0] = Sites.NONE;
      bytes[0] = BurstTable.MISSING;
      communicator[0] = 0;
    }
    if (leftAt != NEVER && stopNs > leftAt) {
      addBurst(leftAt, stopNs);
    }
  }

  private BurstBounds fromStates(States states) {
    Calls none = new Calls(sites, states.size());
    long free = 0;
    for (int state = 0; state < states.size(); state++) {
      // Simulated traces have states that overlap.
      if (states.endNs(state) > free) {
        none.addBurst(Math.max(free, states.beginNs(state)), states.endNs(state));
        free = states.endNs(state);
        none.site[none.size] = callersAt.getOrDefault(free, Sites.NONE);
      }
    }
    return new BurstBounds(
        none.size, true, none.begin, none.end, none.site, none.bytes, none.communicator);
  }

  private void addBurst(long beginNs, long endNs) {
    if (size == begin.length) {
      makeRoom(2 * size + 16);
    }
    begin[size] = beginNs;
    end[size++] = endNs;
  }

  private void makeRoom(int bursts) {
    int known = bytes.length;
    begin = Arrays.copyOf(begin, bursts);
    end = Arrays.copyOf(end, bursts);
    site = Arrays.copyOf(site, bursts + 1);
    communicator = Arrays.copyOf(communicator, bursts + 1);
    bytes = Arrays.copyOf(bytes, bursts + 1);
    Arrays.fill(bytes, known, bytes.length, BurstTable.MISSING);
  }
}
