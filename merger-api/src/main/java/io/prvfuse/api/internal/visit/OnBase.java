package io.prvfuse.api.internal.visit;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Visit;

/** Gives a sink the base's own bursts of each thread of a merge. */
public record OnBase<P, R>(Visit.Sink<P, R> sink) implements Visit.Sink<P, R> {
  @Override
  public boolean wants(ThreadId thread) {
    return sink.wants(thread);
  }

  @Override
  public P take(BurstTable bursts) {
    return sink.take(((FusedBursts) bursts).base());
  }

  @Override
  public long heldBytes(P part) {
    return sink.heldBytes(part);
  }

  @Override
  public void add(P part) {
    sink.add(part);
  }

  @Override
  public R finish() {
    return sink.finish();
  }

  @Override
  public void close() {
    sink.close();
  }
}
