package io.prvfuse.heuristics.internal.candidates;

import io.prvfuse.api.Stage;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The table of candidate pairs. Proposers append rows, and nothing takes one away. */
public final class Candidates {
  private static final int NONE = ThreadPairs.NONE;

  private static final Stage[] STAGES = Stage.values();

  final Sides sides;
  int[] base = {};
  int[] other = {};
  private float[] priors = {};
  private byte[] stages = {};

  /** For a row that the counters found, the chance that luck made it; NaN for the structure's. */
  private float[] luck = {};

  /** Each base head's rows are a chain, newest first. */
  private final int[] newestRow;

  private int[] olderRow = {};
  private int size;

  /** A scorer is asked for several assignments, so its scores are kept; NaN where not known. */
  private float[] scores = {};

  private Assignment.@Nullable Score scoredBy;

  public Candidates(Sides sides) {
    this.sides = sides;
    newestRow = ThreadPairs.noPairs(sides.base.size);
    makeRoom(sides.base.size + sides.base.size / 16);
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
    for (int row = newestRow[a]; row != NONE; row = olderRow[row]) {
      if (other[row] == b) {
        priors[row] = Math.max(priors[row], (float) prior);
        return;
      }
    }
    if (size == base.length) {
      makeRoom(size + size / 2 + 1);
    }
    olderRow[size] = newestRow[a];
    newestRow[a] = size;
    base[size] = a;
    other[size] = b;
    priors[size] = (float) prior;
    stages[size] = (byte) stage.ordinal();
    luck[size++] = (float) chance;
  }

  private void makeRoom(int rows) {
    base = Arrays.copyOf(base, rows);
    other = Arrays.copyOf(other, rows);
    priors = Arrays.copyOf(priors, rows);
    stages = Arrays.copyOf(stages, rows);
    luck = Arrays.copyOf(luck, rows);
    olderRow = Arrays.copyOf(olderRow, rows);
  }

  public int size() {
    return size;
  }

  /** For each base head, the first pair that was proposed for it, or none. No counter chose it. */
  public int[] firstProposals() {
    int[] pairs = ThreadPairs.noPairs(newestRow.length);
    for (int row = size() - 1; row >= 0; row--) {
      pairs[base[row]] = other[row];
    }
    return pairs;
  }

  /** Whether a row is the only one of its base head. */
  boolean isOnlyOfBase(int row) {
    return newestRow[base[row]] == row && olderRow[row] == NONE;
  }

  /** For some rows, the prior plus the score. All others get 0. */
  float[] bits(int[] rows, Assignment.Score score) {
    int known = score.equals(scoredBy) ? scores.length : 0;
    scoredBy = score;
    scores = Arrays.copyOf(scores, size);
    Arrays.fill(scores, known, size, Float.NaN);
    float[] bits = new float[size];
    for (int row : rows) {
      if (Float.isNaN(scores[row])) {
        scores[row] = (float) score.of(base[row], other[row]);
      }
      bits[row] = priors[row] + scores[row];
    }
    return bits;
  }

  Stage stage(int row) {
    return STAGES[stages[row]];
  }

  float luck(int row) {
    return luck[row];
  }
}
