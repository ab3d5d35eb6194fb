package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.tables.BurstRows;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library's caller may be interrupted at any step of a merge. */
class InterruptTest {
  @TempDir Path folder;

  /** Interrupts the thread that made it at one report of progress. */
  private static final class Interrupter implements Progress {
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger reports = new AtomicInteger();
    private final int at;

    Interrupter(int at) {
      this.at = at;
    }

    @Override
    public void advance(long amount) {
      if (reports.getAndIncrement() == at) {
        caller.interrupt();
      }
    }
  }

  @Test
  void theMergeSaysWhyAndWritesNothing() {
    Interrupter never = new Interrupter(-1);
    merge(never, folder.resolve("whole"));
    assertThat(never.reports).hasValueGreaterThan(10);
    for (int at = 0; at < never.reports.get(); at++) {
      Interrupter interrupter = new Interrupter(at);
      Path out = folder.resolve("at" + at);
      Throwable thrown = catchThrowable(() -> merge(interrupter, out));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(thrown).isInstanceOf(PrvfuseException.class).hasMessageContaining("interrupted");
      assertThat(out.toFile().list()).isNullOrEmpty();
    }
  }

  private static void merge(Progress progress, Path out) {
    Workspace workspace = Workspace.defaults().withThreads(3).withProgress(progress);
    try (Runs runs = Paraver.reader().workspace(workspace).readAll(Cli.traces("lts"));
        FusedTable fused = Fusion.withDefaults().fuse(runs);
        Outputs outputs = Outputs.replacingExisting()) {
      Paraver.write(fused, out.resolve("merged.prv"), outputs);
      Tables.write(BurstRows.of(fused).table(), out.resolve("t.parquet"), outputs, workspace);
      Tables.write(BurstRows.of(fused).table(), out.resolve("t.csv"), outputs, workspace);
      outputs.commit();
    }
  }
}
