package io.prvfuse.heuristics.internal.pairs;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One base thread's pairs in one run, with the bursts that they point to. */
public final class PairedThread implements Pairing {
  private static final List<Stage> STAGES = List.of(Stage.values());

  public final ThreadPairs pairs;

  private volatile @Nullable BurstColumns sameThread;
  private final Run other;

  private final int sameThreadIndex;
  private final SourceThreads sources;

  /** Takes the base's bursts whose pairs are all on one thread of the other run. */
  public interface SourceVisitor {
    void visit(BurstColumns source, IntArrayList bursts);
  }

  public PairedThread(
      ThreadPairs pairs, Run other, BurstColumns sameThread, SourceThreads sources) {
    this.pairs = pairs;
    this.other = other;
    this.sameThread = sameThread;
    this.sources = sources;
    sameThreadIndex = Collections.binarySearch(other.threads(), sameThread.thread());
  }

  /** The other run's bursts on the same thread. */
  public BurstColumns sameThread() {
    BurstColumns bursts = sameThread;
    if (bursts == null) {
      bursts = BurstColumns.of(other, other.threads().get(sameThreadIndex));
      sameThread = bursts;
    }
    return bursts;
  }

  /**
   * Lets go of those bursts if all runs' together would fill the heap. They are unpacked again if
   * needed.
   */
  public void releaseIfLarge() {
    BurstColumns bursts = sameThread;
    if (bursts != null && sameThreadIndex >= 0 && sources.isLarge(bursts)) {
      sameThread = null;
    }
  }

  /** Visits all pairs, so that each thread of the other run is unpacked once. */
  public void forEachSource(SourceVisitor visitor) {
    int[] local = new int[pairs.size()];
    int count = 0;
    Map<Integer, IntArrayList> foreign = new TreeMap<>();
    for (int burst = 0; burst < local.length; burst++) {
      if (pairs.isPaired(burst)) {
        int thread = pairs.sourceThread[burst];
        if (thread == sameThreadIndex) {
          local[count++] = burst;
        } else {
          foreign.computeIfAbsent(thread, first -> new IntArrayList()).add(burst);
        }
      }
    }
    visitor.visit(sameThread(), IntArrayList.wrap(local, count));
    foreign.forEach((thread, bursts) -> visitor.visit(sources.get(thread), bursts));
  }

  @Override
  public boolean isPaired(int burst) {
    return pairs.isPaired(burst);
  }

  @Override
  public Status verdict(int burst) {
    return isPaired(burst) ? Status.ofCode(pairs.verdict[burst]) : Status.UNMATCHED;
  }

  @Override
  public Stage stage(int burst) {
    requirePair(burst);
    return STAGES.get(pairs.stage[burst]);
  }

  @Override
  public double score(int burst) {
    requirePair(burst);
    return pairs.score[burst];
  }

  @Override
  public BurstTable sourceTable(int burst) {
    requirePair(burst);
    int thread = pairs.sourceThread[burst];
    return thread == sameThreadIndex ? sameThread() : sources.get(thread);
  }

  @Override
  public int sourceBurst(int burst) {
    requirePair(burst);
    return pairs.sourceBurst[burst];
  }

  private void requirePair(int burst) {
    if (!isPaired(burst)) {
      throw new IllegalArgumentException("burst " + burst + " has no pair");
    }
  }
}
