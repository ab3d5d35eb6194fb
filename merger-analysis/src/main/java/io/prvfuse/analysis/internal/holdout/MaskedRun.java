package io.prvfuse.analysis.internal.holdout;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Series;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** A run as if some of its counters had never been recorded. Closing it leaves the run open. */
public final class MaskedRun implements Run {
  private final Run run;
  private final List<Counter> kept;

  public MaskedRun(Run run, Predicate<String> keep) {
    this.run = run;
    kept = run.counters().stream().filter(counter -> keep.test(counter.name())).toList();
  }

  private static final class MaskedBursts extends BurstColumns {
    MaskedBursts(BurstColumns bursts, long[][] counts) {
      super(bursts, counts);
    }
  }

  @Override
  public List<Counter> counters() {
    return kept;
  }

  @Override
  public BurstTable bursts(ThreadId thread) {
    BurstColumns bursts = BurstColumns.of(run, thread);
    long[][] counts = new long[kept.size()][];
    Arrays.setAll(counts, i -> bursts.pieces.counts[run.counterIndex(kept.get(i).name())]);
    return new MaskedBursts(bursts, counts);
  }

  @Override
  public Path path() {
    return run.path();
  }

  @Override
  public int ranks() {
    return run.ranks();
  }

  @Override
  public List<ThreadId> threads() {
    return run.threads();
  }

  @Override
  public String node(ThreadId thread) {
    return run.node(thread);
  }

  @Override
  public long durationNs() {
    return run.durationNs();
  }

  @Override
  public OptionalLong epochNs() {
    return run.epochNs();
  }

  @Override
  public List<Series> samples() {
    return run.samples();
  }

  @Override
  public Optional<Provenance> provenance() {
    return Optional.empty();
  }

  @Override
  public List<String> warnings() {
    return run.warnings();
  }

  @Override
  public Workspace workspace() {
    return run.workspace();
  }

  @Override
  public void close() {}
}
