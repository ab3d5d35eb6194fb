package io.prvfuse.heuristics;

import io.prvfuse.api.Pairing;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import java.util.Arrays;

/** The pairs of one base thread's bursts in one other run. Every array is indexed by base burst. */
final class ThreadPairs {
  /** In {@link #sourceBurst} and {@link #sourceThread}: the burst has no pair. */
  static final int NONE = -1;

  /** An index into the other run's threads. */
  final int[] sourceThread;

  /** The pair's index in that thread, or {@link #NONE}. */
  final int[] sourceBurst;

  /** The {@link Stage}'s ordinal. */
  final byte[] stage;

  /** The {@link Status#code()} of what the anchor says. */
  final byte[] verdict;

  /** As {@link Pairing#score}. */
  final float[] score;

  /** The counter that checked these pairs, or empty. */
  String anchor = "";

  /** A counter that should have checked them, but is wrong in one run; or empty. */
  String brokenAnchor = "";

  /** No burst has a pair yet. */
  ThreadPairs(int baseBursts) {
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

  int size() {
    return sourceBurst.length;
  }

  boolean isPaired(int burst) {
    return sourceBurst[burst] != NONE;
  }

  /** An array of {@link #NONE}. */
  static int[] noPairs(int size) {
    int[] pairs = new int[size];
    Arrays.fill(pairs, NONE);
    return pairs;
  }

  void unpair(int burst) {
    sourceThread[burst] = NONE;
    sourceBurst[burst] = NONE;
    verdict[burst] = (byte) Status.UNMATCHED.code();
    score[burst] = Float.NaN;
  }

  /** Makes a pair that is not checked yet. */
  void pair(int burst, int thread, int source, Stage evidence) {
    sourceThread[burst] = thread;
    sourceBurst[burst] = source;
    stage[burst] = (byte) evidence.ordinal();
    verdict[burst] = (byte) Status.UNCHECKED.code();
  }
}
