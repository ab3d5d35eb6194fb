package io.prvfuse.heuristics.internal.candidates;

import io.prvfuse.api.Stage;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Rows of the table, picked best first and one to one. A row that shares no head with another needs
 * no score, so threads that pair by position cost next to nothing.
 */
public final class Assignment {
  private static final int NONE = ThreadPairs.NONE;

  /** Each base head's pair, or none. */
  public final int[] pair;

  /** For each head of the other run, the base head whose pair it is, or none. */
  public final int[] owner;

  private final Candidates table;
  private final int[] picked;
  private int finds;

  /** For each base head, the odds that a find which lost was the right one. */
  private final float[] rivalry;

  /** Scores a pair, in bits. */
  public interface Score {
    double of(int a, int b);
  }

  public Assignment(Candidates table, Score score) {
    this.table = table;
    pair = ThreadPairs.noPairs(table.sides.base.size);
    owner = ThreadPairs.noPairs(table.sides.other.size);
    picked = ThreadPairs.noPairs(pair.length);
    rivalry = new float[pair.length];
    int[] contested = pickUncontested();
    float[] bits = contested.length == 0 ? new float[0] : table.bits(contested, score);
    sortBestFirst(contested, bits);
    for (int row : contested) {
      int a = table.base[row];
      int b = table.other[row];
      if (pair[a] == NONE && owner[b] == NONE) {
        pick(row);
      }
    }
    for (int row : contested) {
      if (picked[table.base[row]] != row && !Float.isNaN(table.luck(row))) {
        addRival(row, bits);
      }
    }
  }

  /** What proposed a head's pair. */
  public Stage stage(int a) {
    return table.stage(picked[a]);
  }

  /** Whether a head has a pair that the counters found. */
  public boolean isFind(int a) {
    return pair[a] != NONE && !Float.isNaN(table.luck(picked[a]));
  }

  /** The number of heads that have such a pair. */
  public int finds() {
    return finds;
  }

  /** For a find, the chance that it agrees by luck. */
  public double luck(int a) {
    return table.luck(picked[a]);
  }

  /** For a find, the chance that it was mixed up with a rival. */
  public double mixedUp(int a) {
    return rivalry[a] / (1 + rivalry[a]);
  }

  private int[] pickUncontested() {
    int[] claims = new int[owner.length];
    for (int row = 0; row < table.size(); row++) {
      claims[table.other[row]]++;
    }
    IntArrayList contested = new IntArrayList();
    for (int row = 0; row < table.size(); row++) {
      if (claims[table.other[row]] == 1 && table.isOnlyOfBase(row)) {
        pick(row);
      } else {
        contested.add(row);
      }
    }
    return contested.toIntArray();
  }

  /** Rows that score the same keep their order. */
  private static void sortBestFirst(int[] rows, float[] bits) {
    long[] keys = new long[rows.length];
    for (int i = 0; i < keys.length; i++) {
      // Floats are ordered like their bits, once those of the negative ones are turned round.
      int key = Float.floatToIntBits(bits[rows[i]]);
      keys[i] = (long) ~(key < 0 ? key ^ Integer.MAX_VALUE : key) << Integer.SIZE | rows[i];
    }
    LongArrays.quickSort(keys);
    for (int i = 0; i < keys.length; i++) {
      rows[i] = (int) keys[i];
    }
  }

  private void pick(int row) {
    int a = table.base[row];
    picked[a] = row;
    pair[a] = table.other[row];
    owner[pair[a]] = a;
    finds += isFind(a) ? 1 : 0;
  }

  /** To win, a row would have had to beat the picked rows of both its heads. */
  private void addRival(int row, float[] bits) {
    int[] holders = {table.base[row], owner[table.other[row]]};
    double behind = 0;
    for (int a : holders) {
      behind += a == NONE || pair[a] == NONE ? 0 : Math.max(0, bits[picked[a]] - bits[row]);
    }
    for (int a : holders) {
      if (a != NONE) {
        rivalry[a] = Math.max(rivalry[a], (float) Math.pow(2, -behind));
      }
    }
  }
}
