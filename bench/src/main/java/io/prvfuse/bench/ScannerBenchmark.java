package io.prvfuse.bench;

import io.prvfuse.api.Run;
import io.prvfuse.api.Workspace;
import io.prvfuse.paraver.Paraver;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The scanner and the unpacking of bursts, each on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseParallelGC")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 8, time = 1)
public class ScannerBenchmark {
  /** The trace to read. */
  @Param("")
  public String trace = "";

  private @Nullable Run scanned;

  /** Scans the trace once, for {@link #unpack}. */
  @Setup
  public void scanOnce() {
    scanned = read();
  }

  /** From text to packed tapes. */
  @Benchmark
  public long scan() {
    try (Run run = read()) {
      return run.durationNs();
    }
  }

  /** From tapes to burst tables. */
  @Benchmark
  public long unpack() {
    Run run = Objects.requireNonNull(scanned);
    return run.threads().stream().mapToLong(thread -> run.bursts(thread).size()).sum();
  }

  private Run read() {
    return Paraver.reader().workspace(Workspace.defaults().withThreads(1)).read(Path.of(trace));
  }
}
