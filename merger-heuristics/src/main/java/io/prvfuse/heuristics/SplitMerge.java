package io.prvfuse.heuristics;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.heuristics.internal.merge.Parts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A merge in parts, each a range of ranks, which are counted from 1. Every process gets its own
 * from {@link Fusion#split}, with the same runs and options. Some call {@link #fusePart}; then one
 * calls {@link #readPart} for each part, and {@link #join}. It is not safe for several threads.
 */
public final class SplitMerge {
  private final Parts parts;

  SplitMerge(Parts parts) {
    this.parts = parts;
  }

  /** A part's ranks. The last parts may lie beyond the runs' ranks, and are then empty. */
  public RankRange ranks(int part) {
    return parts.ranks(part);
  }

  /**
   * Matches a part's ranks, and stores their pairs in a stream, which stays open. Only the same
   * release can read them.
   *
   * @return the part's bursts, which are those of the whole merge unless {@link #joinChanged} it
   */
  public FusedTable fusePart(int part, OutputStream pairs) throws IOException {
    return parts.fuse(part, pairs);
  }

  /**
   * Takes in the pairs that {@link #fusePart} stored.
   *
   * @throws PrvfuseException if they are damaged, are those of another part or merge, or a run's
   *     files have changed since
   */
  public void readPart(int part, InputStream pairs) throws IOException {
    parts.read(part, pairs);
  }

  /**
   * Follows the work that moved between ranks, and gives what {@link Fusion#fuse} would. Call it
   * once, when all parts are read.
   *
   * @throws PoorMatchException if a run matches too little over all parts
   */
  public FusedTable join() {
    return parts.join().matched();
  }

  /** Stands to {@link #join} as {@link Fusion#prepare} does to {@link Fusion#fuse}. */
  public FusedTable prepareJoin() {
    return parts.join();
  }

  /**
   * Whether the join may have changed a part's bursts, so that its rows must be written again. Work
   * that moved between ranks does this, and so do estimates and intervals.
   */
  public boolean joinChanged(int part) {
    return parts.joinChanged(part);
  }
}
