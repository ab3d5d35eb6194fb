package io.prvfuse.heuristics.internal.pairs;

import io.prvfuse.api.Pairing;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import java.util.Arrays;

/** The pairs of one base thread's bursts in one other run. Every array is indexed by base burst. */
public final class ThreadPairs {
  /** In {@link #sourceBurst} and {@link #sourceThread}: the burst has no pair. */
  public static final int NONE = -1;

  /** An index into the other run's threads. */
  public final int[] sourceThread;

  /** The pair's index in that thread, or {@link #NONE}. */
  public final int[] sourceBurst;

  /** The {@link Stage}'s ordinal. */
  public final byte[] stage;

  /** The {@link Status#code()} of what the anchor says. */
  public final byte[] verdict;

  /** As {@link Pairing#score}. */
  public final float[] score;

  /** The counter that checked these pairs, or empty. */
  public String anchor = "";

  /** A counter that should have checked them, but is wrong in one run; or empty. */
  public String brokenAnchor = "";

  public ThreadFindings findings = ThreadFindings.NONE;

  /** No burst has a pair yet. */
  public ThreadPairs(int baseBursts) {
    sourceThread = new int[baseBursts];
    sourceBurst = new int[baseBursts];
    stage = new byte[baseBursts];
    verdict = new byte[baseBursts];
    score = new float[baseBursts];
    Arrays.fill(sourceThread, NONE);
    Arrays.fill(sourceBurst, NONE);
    Arrays.fill(verdict, (byte) Status.UNMATCHED.code());
    Arrays.fill(score, Float.NaN);
  }

  /** Records what was learnt about the thread. */
  public void describe(ThreadFindings learnt) {
    findings = learnt;
    anchor = learnt.checking().isEmpty() ? "" : learnt.checking().get(0);
    brokenAnchor = learnt.broken().isEmpty() ? "" : learnt.broken().get(0);
  }

  public int size() {
    return sourceBurst.length;
  }

  public boolean isPaired(int burst) {
    return sourceBurst[burst] != NONE;
  }

  /** An array of {@link #NONE}. */
  public static int[] noPairs(int size) {
    int[] pairs = new int[size];
    Arrays.fill(pairs, NONE);
    return pairs;
  }

  public void unpair(int burst) {
    sourceThread[burst] = NONE;
    sourceBurst[burst] = NONE;
    verdict[burst] = (byte) Status.UNMATCHED.code();
    score[burst] = Float.NaN;
  }

  /** Makes a pair that is not checked yet. */
  public void pair(int burst, int thread, int source, Stage evidence) {
    sourceThread[burst] = thread;
    sourceBurst[burst] = source;
    stage[burst] = (byte) evidence.ordinal();
    verdict[burst] = (byte) Status.UNCHECKED.code();
  }
}
