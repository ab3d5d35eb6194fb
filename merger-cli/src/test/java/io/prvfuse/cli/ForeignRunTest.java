package io.prvfuse.cli;

import io.prvfuse.analysis.Efficiency;
import io.prvfuse.analysis.Noise;
import io.prvfuse.analysis.Outliers;
import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.report.Verdict;
import io.prvfuse.tables.BurstRows;
import io.prvfuse.tables.Dataset;
import io.prvfuse.tables.Tables;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only prvfuse implements its runs, and a user who tries is told so. */
class ForeignRunTest {
  @Test
  void aRunThatPrvfuseDidNotMakeGetsAMessage(@TempDir Path folder) {
    try (Runs runs = Paraver.readAll(Cli.traces("lts"));
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Run run = imitation(Run.class, runs.list().get(0));
      FusedTable merge = imitation(FusedTable.class, fused);
      List<ThrowingCallable> uses =
          List.of(
              () -> Fusion.withDefaults().fuse(Runs.of(List.of(run, runs.list().get(1)))),
              () -> Fusion.withDefaults().fuse(Runs.of(List.of(runs.list().get(1), run))),
              () -> Efficiency.of(run),
              () -> Outliers.of(run),
              () -> Phases.of(run),
              () -> Metrics.of(run).byRegion(),
              () -> Tables.write(BurstRows.of(run).table(), folder.resolve("a.csv")),
              () -> Paraver.write(merge, folder.resolve("a.prv")),
              () ->
                  Tables.write(
                      Dataset.builder().add("a", run).build().table(), folder.resolve("c.csv")),
              () -> Validation.of(merge),
              () -> Noise.of(merge),
              () -> Verdict.of(merge));

      SoftAssertions.assertSoftly(
          softly ->
              uses.forEach(
                  use ->
                      softly
                          .assertThatThrownBy(use, "use %d", uses.indexOf(use))
                          .isInstanceOf(IllegalArgumentException.class)
                          .hasMessageContaining("not made by prvfuse")));
    }
  }

  /** An object of another class that gives the same answers, and so do its burst tables. */
  private static <T> T imitation(Class<T> type, Object real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Object answer = method.invoke(real, arguments);
              return answer instanceof BurstTable
                  ? imitation(method.getReturnType(), answer)
                  : answer;
            }));
  }
}
