package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.evidence.PairScorer;

/**
 * Aligns two sequences in near-linear time. Short stretches are solved exactly. Along long ones it
 * walks while the elements fit, solves a window where they stop fitting, and searches for the way
 * back when a window finds little. A gap longer than a window is thus found only if a stretch of
 * fitting elements follows it.
 */
public final class Aligner {
  private static final int EXACT_CELLS = 1 << 17;
  private static final int WINDOW = 96;

  /** A gap may belong this far before the first element that does not fit. */
  private static final int BACK_OFF = 16;

  /** A diagonal is the way back if nearly all of this many elements fit on it. */
  private static final int PROBE = 48;

  private static final int PROBE_MISSES = 6;
  private static final int SEARCH_STEPS_PER_ELEMENT = 64;

  private final PairScorer likeness;
  private final AlignmentWindow window;
  private final int[] pairs;
  private int a;
  private int b;
  private int endA;
  private int endB;
  private long searchSteps;

  /** An aligner that writes each base element's pair into the array. */
  public Aligner(PairScorer likeness, int[] pairs) {
    this.likeness = likeness;
    this.pairs = pairs;
    window = new AlignmentWindow(likeness);
  }

  public void align(Stretch stretch) {
    a = stretch.fromA();
    b = stretch.fromB();
    endA = stretch.endA();
    endB = stretch.endB();
    searchSteps = SEARCH_STEPS_PER_ELEMENT * ((long) endA - a + endB - b);
    int poorWindows = 0;
    while ((long) (endA - a) * (endB - b) > EXACT_CELLS) {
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
    while (length < most && likeness.fits(a + length, b + length)) {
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
          !onlyFitting || likeness.fits(window.baseIndexes.getInt(i), window.otherIndexes.getInt(i))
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
        return bridge(0, skip);
      }
      if (skip <= mostOfBase && fitsAgain(a + 2 * BACK_OFF + skip, b + 2 * BACK_OFF)) {
        return bridge(skip, 0);
      }
    }
    return false;
  }

  private boolean fitsAgain(int fromA, int fromB) {
    int length = Math.min(PROBE, Math.min(endA - fromA, endB - fromB));
    int misses = 0;
    for (int i = 0; i < length && misses <= PROBE_MISSES; i++) {
      searchSteps--;
      misses += likeness.fits(fromA + i, fromB + i) ? 0 : 1;
    }
    return length >= BACK_OFF && misses * PROBE <= PROBE_MISSES * length;
  }

  /** Crosses to the new diagonal at the element that keeps most of both. */
  private boolean bridge(int skipA, int skipB) {
    int crossing = 0;
    int gain = 0;
    int bestGain = 0;
    for (int i = 0; i < 2 * BACK_OFF; i++) {
      gain +=
          Math.max(0, likeness.score(a + i, b + i))
              - Math.max(0, likeness.score(a + skipA + i, b + skipB + i));
      if (gain >= bestGain) {
        bestGain = gain;
        crossing = i + 1;
      }
    }
    for (int i = 0; i < 2 * BACK_OFF; i++) {
      int inBase = a + i + (i < crossing ? 0 : skipA);
      int inOther = b + i + (i < crossing ? 0 : skipB);
      if (likeness.score(inBase, inOther) > 0) {
        pairs[inBase] = inOther;
      }
    }
    a += skipA + 2 * BACK_OFF;
    b += skipB + 2 * BACK_OFF;
    return true;
  }
}
