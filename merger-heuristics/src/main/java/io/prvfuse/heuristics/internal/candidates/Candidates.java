package io.prvfuse.heuristics.internal.candidates;

import io.prvfuse.api.Stage;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The table of candidate pairs. Proposers append rows, and nothing takes one away. */
public final class Candidates {
  private static final int NONE = ThreadPairs.NONE;

  final Sides sides;
  final IntArrayList base;
  final IntArrayList other;
  private final FloatArrayList priors;
  private final List<Stage> stages;

  /** For a row that the counters found, the chance that luck made it; NaN for the structure's. */
  private final FloatArrayList luck;

  /** Each base head's rows are a chain, newest first. */
  private final int[] newestRow;

  private final IntArrayList olderRow;

  public Candidates(Sides sides) {
    this.sides = sides;
    int rows = sides.base.size;
    base = new IntArrayList(rows);
    other = new IntArrayList(rows);
    priors = new FloatArrayList(rows);
    stages = new ArrayList<>(rows);
    luck = new FloatArrayList(rows);
    olderRow = new IntArrayList(rows);
    newestRow = ThreadPairs.noPairs(rows);
  }

  /**
   * Appends a pair that the structure names. One that is known keeps its stage and the better
   * prior.
   *
   * @param prior in bits, how far the proposer is trusted before the pair itself is looked at
   */
  public void add(int a, int b, Stage stage, double prior) {
    addFind(a, b, stage, prior, Double.NaN);
  }

  /** Appends a pair that the counters found, with the chance that it is luck. */
  public void addFind(int a, int b, Stage stage, double prior, double chance) {
    if (sides.base.acrossGap.get(a) || sides.other.acrossGap.get(b)) {
      return;
    }
    for (int row = newestRow[a]; row != NONE; row = olderRow.getInt(row)) {
      if (other.getInt(row) == b) {
        priors.set(row, Math.max(prior(row), (float) prior));
        return;
      }
    }
    olderRow.add(newestRow[a]);
    newestRow[a] = size();
    base.add(a);
    other.add(b);
    priors.add((float) prior);
    stages.add(stage);
    luck.add((float) chance);
  }

  public int size() {
    return base.size();
  }

  /** For each base head, the first pair that was proposed for it, or none. No counter chose it. */
  public int[] firstProposals() {
    int[] pairs = ThreadPairs.noPairs(newestRow.length);
    for (int row = size() - 1; row >= 0; row--) {
      pairs[base.getInt(row)] = other.getInt(row);
    }
    return pairs;
  }

  /** Whether a row is the only one of its base head. */
  boolean isOnlyOfBase(int row) {
    return newestRow[base.getInt(row)] == row && olderRow.getInt(row) == NONE;
  }

  float prior(int row) {
    return priors.getFloat(row);
  }

  Stage stage(int row) {
    return stages.get(row);
  }

  float luck(int row) {
    return luck.getFloat(row);
  }
}
