package io.prvfuse.api.internal.columns;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The columns behind every {@link BurstTable}. Whoever makes them fills the arrays, which may be
 * longer than needed; nobody changes them afterwards.
 */
public class BurstColumns implements BurstTable {
  private final ThreadId thread;

  /** The number of bursts. */
  public final int size;

  /** Whether the bursts are Running states, with no MPI calls between them. */
  public final boolean fromStates;

  /**
   * Each burst's first piece, and at {@link #size} the number of pieces. Every head has a piece,
   * which may have no length.
   */
  public final int[] firstPiece;

  /** Each burst's first tail piece; the next burst's first piece where it has no tail. */
  public final int[] firstTailPiece;

  /** As {@link BurstTable#region}. */
  public final int[] region;

  /** The pieces, with the counters. */
  public final PieceColumns pieces;

  /** The calls between the bursts. */
  public final CallColumns calls;

  /** By run number, each burst's {@link Status#code()}; 0 reads as unmatched. */
  public final Map<Integer, byte[]> statuses;

  /** The same as {@link #statuses}, for the tails. */
  public final Map<Integer, byte[]> tailStatuses;

  /** Where each value came from, if these are the bursts of a merge. */
  public Origins origins = new Origins(new int[0][], 0);

  /** The number of the merge's base, which has statuses only if it was filled; 0 if no merge. */
  public int baseOfMerge;

  /**
   * The beginning and the end of each stretch in which tracing was off, in turn and in order. One
   * that never ends has the end {@link Long#MAX_VALUE}.
   */
  public long[] tracingOffNs = {};

  /**
   * Where the calls were left out and the trace says how long they took: the time that was reported
   * up to each burst's beginning since the beginning of the one before, and at {@link #size} the
   * rest. It is empty in any other trace.
   */
  public long[] mpiNsBefore = {};

  /** The counters' columns as they were recorded, which a merge shares and never changes. */
  final long[][] recorded;

  /** What {@link ThreadColumns} has made of those, and of the times, by the pieces' column. */
  final Map<long[], long[]> byHead;

  /** Takes over the columns, and counts the regions. */
  @SuppressWarnings("ArrayAsKeyOfSetOrMap") // A column is looked up by its identity.
  public BurstColumns(
      ThreadId thread,
      boolean fromStates,
      int[] firstPiece,
      int[] firstTailPiece,
      PieceColumns pieces,
      CallColumns calls) {
    this.thread = thread;
    this.fromStates = fromStates;
    size = firstTailPiece.length;
    this.firstPiece = firstPiece;
    this.firstTailPiece = firstTailPiece;
    this.pieces = pieces;
    this.calls = calls;
    recorded = pieces.counts;
    byHead = new ConcurrentHashMap<>();

    statuses = new HashMap<>();
    tailStatuses = new HashMap<>();
    region = new int[size];
    int collectives = 0;
    for (int burst = 0; burst < size; burst++) {
      collectives += calls.sites.get(calls.site[burst]).collective() ? 1 : 0;
      region[burst] = collectives;
    }
  }

  /** The same bursts with other counters, and statuses that may be added to. */
  protected BurstColumns(BurstColumns bursts, long[][] counts) {
    thread = bursts.thread;
    size = bursts.size;
    fromStates = bursts.fromStates;
    firstPiece = bursts.firstPiece;
    firstTailPiece = bursts.firstTailPiece;
    region = bursts.region;
    pieces = new PieceColumns(bursts.pieces, counts);
    calls = bursts.calls;
    recorded = bursts.recorded;
    byHead = bursts.byHead;
    tracingOffNs = bursts.tracingOffNs;
    mpiNsBefore = bursts.mpiNsBefore;

    statuses = new HashMap<>(bursts.statuses);
    tailStatuses = new HashMap<>(bursts.tailStatuses);
  }

  /** The columns of one of a run's threads. */
  public static BurstColumns of(Run run, ThreadId thread) {
    if (run.bursts(thread) instanceof BurstColumns columns) {
      return columns;
    }
    throw new IllegalArgumentException(
        "the bursts of "
            + run.path()
            + " were not made by prvfuse; use a run that one of its readers or a merge gave");
  }

  @Override
  public final ThreadId thread() {
    return thread;
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final long beginNs(int burst) {
    return pieces.beginNs[firstPiece[burst]];
  }

  @Override
  public final long endNs(int burst) {
    return pieces.endNs[firstPiece[burst + 1] - 1];
  }

  @Override
  public final long headEndNs(int burst) {
    return pieces.endNs[firstTailPiece[burst] - 1];
  }

  @Override
  public final boolean hasTail(int burst) {
    return firstTailPiece[burst] < firstPiece[burst + 1];
  }

  @Override
  public final long usefulNs(int burst, Part part) {
    return pieces.usefulNs(firstPiece(burst, part), endPiece(burst, part));
  }

  @Override
  public final int region(int burst) {
    return region[burst];
  }

  @Override
  public final Site site(int burst, Side side) {
    return fromStates && side == Side.PREVIOUS
        ? Site.NONE
        : calls.sites.get(calls.site[call(burst, side)]);
  }

  @Override
  public final long bytes(int burst, Side side) {
    return calls.traffic().bytes[call(burst, side)];
  }

  @Override
  public final int partner(int burst, Side side) {
    return calls.traffic().partner[call(burst, side)];
  }

  @Override
  public final long count(int counter, int burst, Part part) {
    return pieces.sum(pieces.column(counter), firstPiece(burst, part), endPiece(burst, part));
  }

  @Override
  public final Pieces pieces() {
    return pieces;
  }

  @Override
  public final int firstPiece(int burst, Part part) {
    return part == Part.HEAD ? firstPiece[burst] : firstTailPiece[burst];
  }

  @Override
  public final int endPiece(int burst, Part part) {
    return part == Part.HEAD ? firstTailPiece[burst] : firstPiece[burst + 1];
  }

  @Override
  public final Status status(int run, int burst) {
    return status(run, burst, Part.HEAD);
  }

  @Override
  public final Status status(int run, int burst, Part part) {
    if (run != baseOfMerge || run == 0) {
      requireRun(run);
    }
    return statusIfAny(run, burst, part);
  }

  @Override
  public final int origin(int counter, int burst, Part part) {
    if (count(counter, burst, part) == MISSING) {
      return 0;
    }
    return origins.isOfMerge() ? origins.mark(counter, burst, part) % Origins.ESTIMATE : 1;
  }

  @Override
  public final boolean isEstimate(int counter, int burst, Part part) {
    return pieces.column(counter).length > 0
        && origins.isOfMerge()
        && origins.mark(counter, burst, part) > Origins.ESTIMATE
        && count(counter, burst, part) != MISSING;
  }

  /** As {@link #status}, but a run with no statuses here is unmatched. */
  public final Status statusIfAny(int run, int burst, Part part) {
    if (part == Part.TAIL && !hasTail(burst)) {
      return Status.UNMATCHED;
    }
    byte[] codes = (part == Part.HEAD ? statuses : tailStatuses).get(run);
    if (codes == null && run == baseOfMerge) {
      return part == Part.HEAD ? Status.CONFIRMED : Status.UNCHECKED;
    }
    return codes == null || codes[burst] == 0 ? Status.UNMATCHED : Status.ofCode(codes[burst]);
  }

  /** Refuses the number of a run that is not in the merge. */
  private void requireRun(int run) {
    if (!statuses.containsKey(run)) {
      throw new IllegalArgumentException(
          statuses.isEmpty()
              ? "these bursts are not a merge's, so they have no status for run " + run
              : "there is no run "
                  + run
                  + " in this merge, whose base is run "
                  + baseOfMerge
                  + " and which has statuses for runs "
                  + new TreeSet<>(statuses.keySet()));
    }
  }

  /** The calls' messages. */
  public final MessageColumns messages() {
    return calls.traffic().messages;
  }

  /** Whether tracing was off during the burst, which then is several bursts and calls in one. */
  public final boolean isAcrossGap(int burst) {
    return (pieces.flags[firstPiece[burst]] & PieceColumns.ACROSS_GAP) != 0;
  }

  private static int call(int burst, Side side) {
    return side == Side.PREVIOUS ? burst : burst + 1;
  }
}
