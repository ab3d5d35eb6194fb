package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One base thread with the counters of all runs. The steps of fusing fill it in, and nothing
 * changes it afterwards.
 */
public final class FusedThread extends BurstColumns implements FusedBursts {
  /** The intervals of the values that the base did not measure. */
  public final Intervals intervals;

  /** The errors that the heads' values are expected to have, as far as they are judged. */
  public final ErrorSums errors;

  private final BurstColumns base;

  /** By the run's number, since this is asked for every value that two runs could give. */
  private @Nullable Source[] sources = {};

  /** A matched run: its pairs, those that gave no values, and the codes of its statuses. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Source(PairedThread pairing, BitSet withheld, byte[] heads, byte[] tails) {}

  /** It starts with the base's own values. */
  public FusedThread(BurstColumns base, CounterPlan plan, int baseRun) {
    super(base, widen(base.pieces.counts, plan.counters().size()));
    this.base = base;
    baseOfMerge = baseRun;
    intervals = new Intervals(plan.counters().size(), pieces.size);
    errors = new ErrorSums(plan.counters().size());
    origins = new Origins(plan.providers(), size);
    origins.inherit(base.origins);
    statuses.replaceAll((run, codes) -> codes.clone());
    tailStatuses.replaceAll((run, codes) -> codes.clone());
  }

  /** Leaves a job that judges the remaining values, for their intervals and errors. */
  public void judgeLater(Runnable job) {
    intervals.completeLater(job);
  }

  /** The errors of all heads. */
  public ErrorSums allErrors() {
    intervals.complete();
    return errors;
  }

  /** Adds a run, whose heads and tails are unmatched so far. */
  void addRun(int run, PairedThread pairing) {
    Source source =
        new Source(
            pairing, new BitSet(), allCodes(PairRules.UNMATCHED), allCodes(PairRules.UNMATCHED));
    sources = Arrays.copyOf(sources, Math.max(sources.length, run + 1));
    sources[run] = source;
    statuses.put(run, source.heads);
    tailStatuses.put(run, source.tails);
  }

  /** The bursts whose pair in a run gave no values for not being confirmed, to be changed. */
  BitSet withheld(int run) {
    return source(run).withheld;
  }

  /** A run's status codes for one part of each burst, to be changed. */
  public byte[] codes(int run, Part part) {
    if (isMatched(run)) {
      return part == Part.HEAD ? source(run).heads : source(run).tails;
    }
    byte ofBase = part == Part.HEAD ? PairRules.CONFIRMED : PairRules.UNCHECKED;
    return (part == Part.HEAD ? statuses : tailStatuses)
        .computeIfAbsent(
            run, absent -> allCodes(run == baseOfMerge ? ofBase : PairRules.UNMATCHED));
  }

  /** A counter's values, to be changed. The base's own are copied first. */
  public long[] writable(int counter) {
    long[] column = pieces.counts[counter];
    if (column.length == 0) {
      column = new long[pieces.size];
      Arrays.fill(column, MISSING);
    } else if (column == own(counter)) {
      column = column.clone();
    }
    pieces.counts[counter] = column;
    return column;
  }

  /** The base's values of a counter by piece; empty if it has none. */
  public long[] own(int counter) {
    return counter < base.pieces.counts.length ? base.pieces.counts[counter] : new long[0];
  }

  /** Whether some piece lacks a counter in the base. */
  public boolean baseHasHoles(int counter) {
    long[] column = own(counter);
    for (int piece = 0; piece < pieces.size; piece++) {
      if (column.length == 0 || column[piece] == MISSING) {
        return true;
      }
    }
    return false;
  }

  /** Takes back what other runs gave to a part, which leaves the base's own values. */
  public void clear(int counter, int burst, Part part) {
    long[] own = own(counter);
    long[] column = writable(counter);
    for (int piece = firstPiece(burst, part); piece < endPiece(burst, part); piece++) {
      column[piece] = own.length == 0 ? MISSING : own[piece];
    }
  }

  /** Whether a head has a value that a run measured, and that no estimate has replaced. */
  public boolean isMeasuredBy(int run, int counter, int burst) {
    return origins.mark(counter, burst, Part.HEAD) == run
        && count(counter, burst, Part.HEAD) != MISSING
        && !isFromBase(counter, burst, Part.HEAD);
  }

  /** Whether the base brought a part's value, as its own or as that of an earlier merge. */
  public boolean isFromBase(int counter, int burst, Part part) {
    return counter < base.pieces.counts.length && base.count(counter, burst, part) != MISSING;
  }

  /**
   * Shares a count out among a part's useful pieces. Pieces that the base measured keep their own
   * values.
   *
   * @param measure the base's counter to share by, or -1 for the time. Values that the pieces have
   *     already serve better, since they know which piece does which kind of work.
   */
  public void spread(int counter, int burst, Part part, double count, int measure) {
    long[] own = own(counter);
    long[] column = writable(counter);
    long[] weights = pieces.usefulNs;
    double whole = (double) count(counter, burst, part);
    if (whole > 0) {
      weights = column;
    } else if (measure >= 0 && base.count(measure, burst, part) > 0) {
      weights = base.pieces.counts[measure];
      whole = (double) base.count(measure, burst, part);
    } else {
      whole = (double) usefulNs(burst, part);
    }
    double passed = 0;
    long given = 0;
    for (int piece = firstPiece(burst, part); piece < endPiece(burst, part); piece++) {
      if (pieces.isUseful(piece)) {
        // Rounding the running sum, and not each share, keeps the total.
        passed += (double) weights[piece];
        long due = Math.round(whole == 0 ? count : count * passed / whole);
        if (own.length == 0 || own[piece] == MISSING) {
          column[piece] = due - given;
        }
        given = due;
      }
    }
  }

  /** Records that a value is an estimate from a run's data, and gives that run the status. */
  public void markEstimate(int counter, int burst, Part part, int run) {
    origins.set(counter, burst, part, run + Origins.ESTIMATE);
    codes(run, part)[burst] = PairRules.ESTIMATED;
  }

  /**
   * Whether a run is a better source for a part than the run whose value it holds. The better
   * status wins. Of two pairs that differ, the one whose work is nearer to the base's wins.
   */
  boolean isBetterSource(int run, int counter, int burst, Part part) {
    int holder = origins.mark(counter, burst, part) % Origins.ESTIMATE;
    if (holder == run || !isMatched(holder)) {
      return false;
    }
    Source offered = source(run);
    Source held = source(holder);
    int order = part == Part.TAIL ? offered.tails[burst] - held.tails[burst] : 0;
    if (order == 0) {
      order = offered.heads[burst] - held.heads[burst];
    }
    return order == 0
        ? held.pairing.pairs.verdict[burst] == PairRules.DIFFERS
            && offered.pairing.pairs.score[burst] < held.pairing.pairs.score[burst]
        : order < 0;
  }

  @Override
  public BurstColumns base() {
    return base;
  }

  @Override
  public PairedThread pairing(int run) {
    return source(run).pairing;
  }

  private boolean isMatched(int run) {
    return run >= 0 && run < sources.length && sources[run] != null;
  }

  private Source source(int run) {
    Source source = run >= 0 && run < sources.length ? sources[run] : null;
    if (source == null) {
      throw new IllegalArgumentException("this merge did not match a run " + run + " to the base");
    }
    return source;
  }

  /** Whether a burst has a pair in a run, which may be one that this merge did not match. */
  public boolean hasPair(int run, int burst) {
    return isMatched(run) && pairing(run).isPaired(burst);
  }

  @Override
  public boolean isWithheld(int run, int burst) {
    return pairing(run).isPaired(burst) && withheld(run).get(burst);
  }

  @Override
  public Status tailStatus(int run, int burst) {
    return status(run, burst, Part.TAIL);
  }

  @Override
  public int origin(int counter, int burst) {
    return origin(counter, burst, Part.HEAD);
  }

  @Override
  public boolean isEstimate(int counter, int burst) {
    return isEstimate(counter, burst, Part.HEAD);
  }

  @Override
  public long low(int counter, int burst, Part part) {
    intervals.complete();
    long value = count(counter, burst, part);
    return value != MISSING && intervals.has(counter, firstPiece(burst, part))
        ? intervals.low(counter, firstPiece(burst, part), value)
        : measuredByBase(counter, burst, part);
  }

  @Override
  public long high(int counter, int burst, Part part) {
    intervals.complete();
    long value = count(counter, burst, part);
    return value != MISSING && intervals.has(counter, firstPiece(burst, part))
        ? intervals.high(counter, firstPiece(burst, part), value)
        : measuredByBase(counter, burst, part);
  }

  private long measuredByBase(int counter, int burst, Part part) {
    return origins.mark(counter, burst, part) == baseOfMerge
        ? count(counter, burst, part)
        : MISSING;
  }

  private byte[] allCodes(byte code) {
    byte[] codes = new byte[size];
    Arrays.fill(codes, code);
    return codes;
  }

  private static long[][] widen(long[][] counts, int counters) {
    long[][] wider = new long[counters][0];
    System.arraycopy(counts, 0, wider, 0, counts.length);
    return wider;
  }
}
