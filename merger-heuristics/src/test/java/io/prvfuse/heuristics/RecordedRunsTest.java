package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordedRunsTest extends Merges {
  private static List<Path> set(String program) {
    return Stream.of("ins_mix", "ops_set", "ops_cyc")
        .map(name -> ProjectFiles.testdata(program + "/" + name + ".prv.gz"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"AUTO", "PAPER"})
  void resultDoesNotDependOnTheThreadCount(Strategy strategy) {
    Fusion fusion = Fusion.builder().strategy(strategy).scale(true).fill(true).build();
    List<List<Object>> results = new ArrayList<>();
    for (int threads : new int[] {1, 5}) {
      Workspace workspace = Workspace.defaults().withThreads(threads);
      try (Runs runs = Paraver.reader().workspace(workspace).readAll(set("lts"))) {
        FusedTable fused = fusion.fuse(runs);
        List<Object> result = new ArrayList<>(contents(fused));
        fused.summary().runs().forEach(run -> result.add(run.divergences()));
        results.add(result);
      }
    }
    assertThat(results.get(0)).isEqualTo(results.get(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "confirmed", "scale", "fill"})
  void summaryEqualsTheBurstsStatuses(String mode) {
    try (Runs runs = Paraver.readAll(set("lts"))) {
      FusedTable fused =
          Fusion.builder()
              .onlyConfirmed(mode.equals("confirmed"))
              .scale(mode.equals("scale"))
              .fill(mode.equals("fill"))
              .build()
              .fuse(runs);
      for (RunSummary run : fused.summary().runs()) {
        Map<Status, Amount> counted = new EnumMap<>(Status.class);
        for (ThreadId thread : fused.threads()) {
          FusedBursts bursts = fused.bursts(thread);
          for (int burst = 0; burst < bursts.size(); burst++) {
            Amount one = new Amount(1, bursts.usefulNs(burst, Part.HEAD));
            counted.merge(bursts.status(run.run(), burst), one, Amount::plus);
          }
        }
        for (Status status : Status.values()) {
          assertThat(run.withStatus(status)).isEqualTo(counted.getOrDefault(status, Amount.ZERO));
        }
      }
    }
  }

  @Test
  void rankRangesTogetherEqualTheWhole() {
    try (Runs runs = Paraver.readAll(set("lulesh"))) {
      FusedTable low = Fusion.builder().ranks(new RankRange(1, 3)).build().fuse(runs);
      FusedTable high = Fusion.builder().ranks(new RankRange(4, 99)).build().fuse(runs);
      FusedTable whole = Fusion.withDefaults().fuse(runs);
      assertThat(low.threads()).hasSize(3);
      assertThat(Stream.concat(contents(low).stream(), contents(high).stream()))
          .containsExactlyElementsOf(contents(whole));
      assertThat(low.summary().total().plus(high.summary().total()))
          .isEqualTo(whole.summary().total());
    }
  }

  @Test
  void hybridRunsKeepEachPairsTotalOnEveryThread() {
    Run base = read(ProjectFiles.reference("traces/modes/hybrid_ins.prv.gz"));
    Run other = read(ProjectFiles.reference("traces/modes/hybrid_ops.prv.gz"));
    FusedTable fused = fuse(paper(), base, other);
    assertThat(fused.threads()).hasSize(16);
    for (ThreadId thread : fused.threads()) {
      FusedBursts bursts = fused.bursts(thread);
      long[] got = new long[bursts.size()];
      Arrays.setAll(got, burst -> bursts.count(fused.counterIndex(FLOPS), burst, Part.HEAD));
      BurstTable source = other.bursts(thread);
      long[] wanted = new long[source.size()];
      Arrays.setAll(wanted, burst -> source.count(other.counterIndex(FLOPS), burst, Part.HEAD));
      assertThat(got).isEqualTo(wanted);
      assertThat(Arrays.stream(got).sum()).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({"stream, IDENTICAL", "drift, VARY_A_LITTLE", "lts, IRREGULAR", "hpcc, IRREGULAR"})
  void callSimilarityOfRepeats(String program, CallSimilarity expected) {
    Path repeats = ProjectFiles.reference("traces/repeats/" + program);
    List<Path> traces = List.of(repeats.resolve("run1.prv.gz"), repeats.resolve("run2.prv.gz"));
    try (Runs runs = Paraver.readAll(traces)) {
      assertThat(CallSimilarity.of(runs)).isEqualTo(expected);
    }
  }

  /** A hash of each thread's values and statuses. */
  private static List<Integer> contents(FusedTable fused) {
    List<Integer> hashes = new ArrayList<>();
    for (ThreadId thread : fused.threads()) {
      BurstColumns bursts = BurstColumns.of(fused, thread);
      hashes.add(Arrays.deepHashCode(bursts.pieces.counts));
      fused.otherRuns().forEach(run -> hashes.add(Arrays.hashCode(bursts.statuses.get(run))));
    }
    return hashes;
  }
}
