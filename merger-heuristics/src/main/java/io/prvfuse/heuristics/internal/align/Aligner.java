package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.tuning.Tuning;

/**
 * Aligns two sequences in near-linear time. Short stretches are solved exactly. Along long ones it
 * walks while the elements fit, solves a window where they stop fitting, and searches for the way
 * back when a window finds little. A gap longer than a window is thus found only if a stretch of
 * fitting elements follows it.
 */
public final class Aligner {
  private static final int WINDOW = Tuning.ALIGNED_WINDOW;

  /** A gap may belong this far before the first element that does not fit. */
  private static final int BACK_OFF = WINDOW / 6;

  /** A diagonal is the way back if nearly all of this many elements fit on it. */
  private static final int PROBE = WINDOW / 2;

  private static final int PROBE_MISSES = PROBE / 8;
  private final StructureScore structure;
  private final AlignmentWindow window;
  private final int[] pairs;
  private int a;
  private int b;
  private int endA;
  private int endB;
  private long searchSteps;

  /** An aligner that writes each base element's pair into the array. */
  public Aligner(StructureScore structure, int[] pairs) {
    this.structure = structure;
    this.pairs = pairs;
    window = new AlignmentWindow(structure);
  }

  public void align(Stretch stretch) {
    a = stretch.fromA();
    b = stretch.fromB();
    endA = stretch.endA();
    endB = stretch.endB();
    searchSteps = Tuning.WAY_BACK_STEPS * ((long) endA - a + endB - b);
    int poorWindows = 0;
    while ((long) (endA - a) * (endB - b) > Tuning.EXACT_CELLS) {
      boolean atStart = a == stretch.fromA() && b == stretch.fromB();
      if (walk()) {
        poorWindows = 0;
        continue;
      }
      window.align(a, Math.min(WINDOW, endA - a), b, Math.min(WINDOW, endB - b), false);
      boolean poor = countInWindow(true) < WINDOW / 3;
      poorWindows = poor ? poorWindows + 1 : 0;
      // Searching at every poor window would be quadratic for runs that have nothing in common.
      boolean lost = atStart || countInWindow(false) < WINDOW / 2;
      if (Integer.bitCount(poorWindows) != 1 || !findWayBack(lost)) {
        keepFirstHalf();
      }
    }
    if (a < endA && b < endB) {
      window.align(a, endA - a, b, endB - b, true);
      for (int i = 0; i < window.baseIndexes.size(); i++) {
        pairs[window.baseIndexes.getInt(i)] = window.otherIndexes.getInt(i);
      }
    }
  }

  private boolean walk() {
    int length = 0;
    int most = Math.min(endA - a, endB - b);
    while (length < most && structure.fits(a + length, b + length)) {
      length++;
    }
    for (int i = BACK_OFF; i < length; i++) {
      pairs[a++] = b++;
    }
    return length > BACK_OFF;
  }

  private int countInWindow(boolean onlyFitting) {
    int count = 0;
    for (int i = 0; i < window.baseIndexes.size(); i++) {
      count +=
          !onlyFitting
                  || structure.fits(window.baseIndexes.getInt(i), window.otherIndexes.getInt(i))
              ? 1
              : 0;
    }
    // A window at a sequence's end is smaller.
    return count * WINDOW / Math.min(WINDOW, Math.min(endA - a, endB - b));
  }

  /** The second half of a window may be bent by what lies beyond it. */
  private void keepFirstHalf() {
    int untilA = a + WINDOW / 2;
    int untilB = b + WINDOW / 2;
    boolean kept = false;
    for (int i = window.baseIndexes.size() - 1; i >= 0; i--) {
      int inBase = window.baseIndexes.getInt(i);
      int inOther = window.otherIndexes.getInt(i);
      if (kept && (inBase >= untilA || inOther >= untilB)) {
        break;
      }
      pairs[inBase] = inOther;
      a = inBase + 1;
      b = inOther + 1;
      kept = true;
    }
    if (!kept) {
      int surplus = (endA - a) - (endB - b);
      a = surplus >= -WINDOW ? Math.min(untilA, endA) : a;
      b = surplus <= WINDOW ? Math.min(untilB, endB) : b;
    }
  }

  /**
   * Skips the shortest stretch of one sequence after which both fit again. While the calls still
   * agree and only the work differs, it skips no more than the longer sequence has to spare.
   */
  private boolean findWayBack(boolean lost) {
    int surplus = (endA - a) - (endB - b);
    int mostOfBase = lost ? endA - a : surplus;
    int mostOfOther = lost ? endB - b : -surplus;
    // The probe starts beyond the elements that made the window poor or led up to it.
    for (int skip = 1; skip <= Math.max(mostOfBase, mostOfOther) && searchSteps > 0; skip++) {
      if (skip <= mostOfOther && fitsAgain(a + 2 * BACK_OFF, b + 2 * BACK_OFF + skip)) {
        return bridgeBest(0, 1, skip);
      }
      if (skip <= mostOfBase && fitsAgain(a + 2 * BACK_OFF + skip, b + 2 * BACK_OFF)) {
        return bridgeBest(1, 0, skip);
      }
    }
    return false;
  }

  private boolean fitsAgain(int fromA, int fromB) {
    int length = Math.min(PROBE, Math.min(endA - fromA, endB - fromB));
    int misses = 0;
    for (int i = 0; i < length && misses <= PROBE_MISSES; i++) {
      searchSteps--;
      misses += structure.fits(fromA + i, fromB + i) ? 0 : 1;
    }
    return length >= BACK_OFF && misses * PROBE <= PROBE_MISSES * length;
  }

  /**
   * Crosses to the diagonal, and at the element, that keep the most pairs. In a loop the shortest
   * skip can be some iterations short, since the probe starts beyond the gap's beginning.
   */
  private boolean bridgeBest(int ofBase, int ofOther, int shortest) {
    int bestSkip = shortest;
    int bestCrossing = 0;
    int bestScore = -1;
    for (int skip = shortest; skip <= shortest + 2 * BACK_OFF; skip++) {
      if (!fitsAgain(a + 2 * BACK_OFF + ofBase * skip, b + 2 * BACK_OFF + ofOther * skip)) {
        continue;
      }
      int score = 0;
      for (int i = 0; i < 2 * BACK_OFF; i++) {
        score += gain(i, ofBase * skip, ofOther * skip);
      }
      for (int crossing = 0; crossing <= 2 * BACK_OFF; crossing++) {
        if (score > bestScore || (score == bestScore && skip == bestSkip)) {
          bestScore = score;
          bestSkip = skip;
          bestCrossing = crossing;
        }
        score += gain(crossing, 0, 0) - gain(crossing, ofBase * skip, ofOther * skip);
      }
    }
    bridge(ofBase * bestSkip, ofOther * bestSkip, bestCrossing);
    return true;
  }

  private int gain(int step, int skipA, int skipB) {
    return Math.max(0, structure.score(a + skipA + step, b + skipB + step));
  }

  private void bridge(int skipA, int skipB, int crossing) {
    for (int i = 0; i < 2 * BACK_OFF; i++) {
      int inBase = a + i + (i < crossing ? 0 : skipA);
      int inOther = b + i + (i < crossing ? 0 : skipB);
      if (structure.score(inBase, inOther) > 0) {
        pairs[inBase] = inOther;
      }
    }
    a += skipA + 2 * BACK_OFF;
    b += skipB + 2 * BACK_OFF;
  }
}
