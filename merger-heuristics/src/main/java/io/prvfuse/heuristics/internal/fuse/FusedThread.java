package io.prvfuse.heuristics.internal.fuse;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.CounterPlan;
import io.prvfuse.heuristics.internal.pairs.PairedThread;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One base thread with the counters of all runs. The steps of fusing fill it in, and nothing
 * changes it afterwards.
 */
public final class FusedThread extends BurstColumns implements FusedBursts {
  private final BurstColumns base;
  private final CounterPlan plan;
  private final int baseRun;
  private final Map<Integer, PairedThread> pairings = new HashMap<>();
  private final Map<Integer, byte[]> tailStatuses = new HashMap<>();

  /** By counter, the run that filled a head's hole. It is 0 or absent for the first provider. */
  private final int[][] laterOrigins;

  private final BitSet[] estimates;

  /** It starts with the base's own values. */
  public FusedThread(BurstColumns base, CounterPlan plan, int baseRun) {
    super(base, widen(base.pieces.counts, plan.counters().size()));
    this.base = base;
    this.plan = plan;
    this.baseRun = baseRun;
    baseOfMerge = baseRun;
    laterOrigins = new int[plan.counters().size()][0];
    estimates = new BitSet[plan.counters().size()];
    Arrays.setAll(estimates, counter -> new BitSet(0));
    statuses.replaceAll((run, codes) -> codes.clone());
  }

  /** Adds a run, whose heads and tails are unmatched so far. */
  void addRun(int run, PairedThread pairing) {
    pairings.put(run, pairing);
    statuses.put(run, allCodes(PairRules.UNMATCHED));
    tailStatuses.put(run, allCodes(PairRules.UNMATCHED));
  }

  /** A run's status codes, to be changed. The base's are confirmed to begin with. */
  public byte[] headCodes(int run) {
    return statuses.computeIfAbsent(
        run, absent -> allCodes(run == baseRun ? PairRules.CONFIRMED : PairRules.UNMATCHED));
  }

  byte[] tailCodes(int run) {
    return Objects.requireNonNull(tailStatuses.get(run));
  }

  /** A counter's values, to be changed. The base's own are copied first. */
  public long[] writable(int counter) {
    long[] column = pieces.counts[counter];
    if (column.length == 0) {
      column = new long[pieces.size];
      Arrays.fill(column, MISSING);
    } else if (counter < base.pieces.counts.length && column == base.pieces.counts[counter]) {
      column = column.clone();
    }
    pieces.counts[counter] = column;
    return column;
  }

  public boolean hasHoles(int counter) {
    long[] column = pieces.counts[counter];
    for (int piece = 0; piece < pieces.size; piece++) {
      if (column.length == 0 || column[piece] == MISSING) {
        return true;
      }
    }
    return false;
  }

  void setOrigin(int counter, int burst, int run) {
    if (run != plan.providers(counter).get(0)) {
      if (laterOrigins[counter].length == 0) {
        laterOrigins[counter] = new int[size];
      }
      laterOrigins[counter][burst] = run;
    }
  }

  public void setEstimate(int counter, int burst) {
    estimates[counter].set(burst);
  }

  @Override
  public BurstTable base() {
    return base;
  }

  @Override
  public Pairing pairing(int run) {
    Pairing pairing = pairings.get(run);
    if (pairing == null) {
      throw new IllegalArgumentException("this merge did not match a run " + run + " to the base");
    }
    return pairing;
  }

  @Override
  public Status tailStatus(int run, int burst) {
    byte[] codes = tailStatuses.get(run);
    if (codes != null) {
      return Status.ofCode(codes[burst]);
    }
    if (run == baseRun) {
      return hasTail(burst) ? Status.UNCHECKED : Status.UNMATCHED;
    }
    requireRun(run);
    // A merged trace keeps no status for tails, and tails seldom do the same work.
    for (int counter = 0; counter < base.pieces.counts.length; counter++) {
      if (plan.providers(counter).get(0) == run
          && base.count(counter, burst, Part.TAIL) != MISSING) {
        return Status.DIFFERS;
      }
    }
    return Status.UNMATCHED;
  }

  @Override
  public int origin(int counter, int burst) {
    if (count(counter, burst, Part.HEAD) == MISSING) {
      return 0;
    }
    if (laterOrigins[counter].length > 0 && laterOrigins[counter][burst] != 0) {
      return laterOrigins[counter][burst];
    }
    List<Integer> providers = plan.providers(counter);
    if (isInherited(counter, burst)) {
      for (int run : providers) {
        if (run == baseRun || base.statusIfAny(run, burst) != Status.UNMATCHED) {
          return run;
        }
      }
    }
    return providers.get(0);
  }

  @Override
  public boolean isEstimate(int counter, int burst) {
    return (pieces.column(counter).length > 0 && estimates[counter].get(burst))
        || (isInherited(counter, burst)
            && !plan.isCopy(counter)
            && base.statusIfAny(origin(counter, burst), burst) == Status.ESTIMATED);
  }

  /** Whether the head's value comes with a base that is itself a merge. */
  private boolean isInherited(int counter, int burst) {
    return !base.statuses.isEmpty()
        && counter < base.pieces.counts.length
        && base.count(counter, burst, Part.HEAD) != MISSING;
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
