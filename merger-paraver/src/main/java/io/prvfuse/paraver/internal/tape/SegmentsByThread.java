package io.prvfuse.paraver.internal.tape;

import io.prvfuse.api.internal.BlockStore;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A worker's {@link TapeSegment} for each thread, reused from chunk to chunk. */
public final class SegmentsByThread {
  private final @Nullable TapeSegment[] byThread;
  private final IntArrayList touched = new IntArrayList();

  public SegmentsByThread(int threads) {
    byThread = new TapeSegment[threads];
  }

  /** A thread's segment, for a record at a time. */
  public TapeSegment of(int thread, long time) {
    TapeSegment segment = byThread[thread];
    return segment != null && segment.touched ? segment : start(thread, time);
  }

  private TapeSegment start(int thread, long time) {
    TapeSegment segment = byThread[thread];
    if (segment == null) {
      segment = new TapeSegment();
      byThread[thread] = segment;
    }
    segment.start(time);
    touched.add(thread);
    return segment;
  }

  public void appendTo(@Nullable Tape[] tapes, BlockStore store, int blockBytes) {
    for (int i = 0; i < touched.size(); i++) {
      int thread = touched.getInt(i);
      Tape tape = tapes[thread];
      if (tape == null) {
        tape = new Tape();
        tapes[thread] = tape;
      }
      tape.append(Objects.requireNonNull(byThread[thread]), store, blockBytes);
    }
  }

  public void clear() {
    for (int i = 0; i < touched.size(); i++) {
      Objects.requireNonNull(byThread[touched.getInt(i)]).clear();
    }
    touched.clear();
  }
}
