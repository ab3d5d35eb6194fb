package io.prvfuse.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Visit;
import io.prvfuse.api.Workspace;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.testkit.ProjectFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergedArchiveTest {
  private static final Path INS_MIX = ProjectFiles.testdata("scorep/ins_mix/traces.otf2");
  private static final Path OPS_SET = ProjectFiles.testdata("scorep/ops_set/traces.otf2");

  /** Two ranks with polls, a worker and a GPU stream. */
  private static final String PROGRAM =
      """
      for t in rank(counters("PAPI_TOT_INS", %s)), rank(counters("PAPI_TOT_INS", %s)):
          t.enter(0, "main").visit(0, 1000, "MPI_Init")
          w = t.worker("OMP thread 1")
          for step in range(1, 30):
              at, work = 100000 * step, 1000 * step
              t.enter(at, "parallel").visit(at + work, at + 40000, "barrier").leave(at + 41000, "parallel")
              w.enter(at, "parallel").visit(at + work, at + 40000, "barrier").leave(at + 41000, "parallel")
              for poll in range((step + %d) %% 3):
                  t.visit(at + 50000 + 1000 * poll, at + 50500 + 1000 * poll, "MPI_Test")
              t.visit(at + 60000, at + 70000, "MPI_Bcast" if step == %d else "MPI_Barrier")
          t.worker("CUDA[0:7]", LocationType.ACCELERATOR_STREAM).visit(20, 30, "kernel")
      """;

  @TempDir Path folder;

  private Path record(int run, String first, String second) {
    return Oracle.record(
        folder.resolve("run" + run), PROGRAM.formatted(first, second, run, 7 * run));
  }

  /** Merges, and asserts that the archive holds its base and reads back as the merge was. */
  private Path merge(Fusion fusion, Path... inputs) {
    Path merged = folder.resolve("merge-" + inputs[0].getParent().getFileName() + "/traces.otf2");
    try (Runs runs = Otf2.readAll(List.of(inputs));
        FusedTable fused = fusion.fuse(runs)) {
      Otf2.write(fused, merged);
      Run again = Otf2.read(merged);
      assertThat(again.counters()).isEqualTo(fused.counters());
      assertThat(again.provenance()).isEqualTo(fused.provenance());
      assertThat(Rows.withMarks(again)).isEqualTo(Rows.withMarks(fused));
    }
    long classes =
        Oracle.print(inputs[0], "-G")
            .lines()
            .filter(line -> line.startsWith("METRIC_CLASS "))
            .count();
    Pattern metric = Pattern.compile("METRIC .* Metric: (\\d+),.*");
    Predicate<String> isAdded =
        line -> {
          Matcher event = metric.matcher(line);
          return event.matches() && Long.parseLong(event.group(1)) >= classes;
        };
    assertThat(Oracle.print(merged).lines().filter(isAdded.negate()).toList())
        .isEqualTo(Oracle.print(inputs[0]).lines().toList());
    return merged;
  }

  @Test
  void eachBurstOfLuleshHasTheOtherRunsOperations() {
    Path merged = merge(Fusion.withDefaults(), INS_MIX, OPS_SET);

    assertThat(operations(merged)).hasSize(4520).isEqualTo(operations(OPS_SET));
    assertThat(Otf2.read(merged).provenance().orElseThrow().inputs())
        .extracting(Provenance.Input::name)
        .containsExactly("ins_mix/traces.otf2", "ops_set/traces.otf2");
  }

  private static List<Long> operations(Path anchor) {
    return Oracle.gaps(anchor).values().stream()
        .flatMap(List::stream)
        .map(gap -> gap.counts().get("PAPI_DP_OPS"))
        .toList();
  }

  @Test
  void otherToolsCanTellMissingAndEstimatedValuesFromMeasuredOnes() {
    Path base = record(1, "'PAPI_LD_INS'", "");
    Path other = record(2, "'PAPI_DP_OPS'", "'PAPI_DP_OPS'");

    assertThat(marks(merge(Fusion.builder().onlyConfirmed(true).build(), base, other)))
        .contains("origin 2, status 1", "origin 0, status 5")
        .doesNotContain("origin 2, status 5", "origin 0, status 1");
    assertThat(marks(merge(Fusion.builder().scale(true).build(), base, other)))
        .contains("origin 2, status 1", "origin 10002, status 4");
  }

  private static Set<String> marks(Path merged) {
    return Oracle.gaps(merged).get(0L).stream()
        .map(Oracle.Gap::atBegin)
        .map(at -> "origin " + at.get("origin of PAPI_DP_OPS") + ", status " + at.get("status@2"))
        .collect(Collectors.toSet());
  }

  @Test
  void holesOfTheBaseAreFilledAndAMergeCanBeMergedAgain() {
    Path base = record(1, "'PAPI_LD_INS'", "");
    Path second = record(2, "'PAPI_DP_OPS'", "'PAPI_LD_INS'");
    Path third = record(3, "'PAPI_SR_INS'", "'PAPI_DP_OPS'");

    Path once = merge(Fusion.builder().keepDuplicates(true).build(), base, second);
    Run twice = Otf2.read(merge(Fusion.builder().fill(true).build(), once, third));

    BurstTable bursts = twice.bursts(new ThreadId(1, 2, 2));
    assertThat(Stream.of("PAPI_TOT_INS", "PAPI_LD_INS", "PAPI_DP_OPS"))
        .extracting(name -> bursts.origin(twice.counterIndex(name), 0, Part.HEAD))
        .containsExactly(1, 2, 3);
    assertThat(bursts.count(twice.counterIndex("PAPI_LD_INS"), 0, Part.HEAD)).isEqualTo(100_000);
  }

  @Test
  void baseWithoutCountersTakesThoseOfAnotherRun() {
    Path bare =
        Oracle.record(
            folder.resolve("bare"),
            PROGRAM.formatted("", "", 2, 14).replace("counters(\"PAPI_TOT_INS\", )", ""));
    Path counted = record(2, "", "");

    Run merged = Otf2.read(merge(Fusion.withDefaults(), bare, counted));

    assertThat(Rows.of(merged, 1, 2)).isEqualTo(Rows.of(Otf2.read(counted), 1, 2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"lts/run1 lts/run2", "farm/run1 farm/run2", "hybrid/ins_mix hybrid/ops_set"})
  void recordedRunsReadBackWithTheirEstimates(String names) {
    Path[] runs =
        Stream.of(names.split(" "))
            .map(name -> ProjectFiles.reference("traces/otf2/" + name + "/traces.otf2"))
            .toArray(Path[]::new);

    assertThat(merge(Fusion.builder().scale(true).keepDuplicates(true).build(), runs)).exists();
  }

  @Test
  void openFilesDoNotGrowWithTheLocations() {
    File openFiles = new File("/proc/self/fd");
    assumeTrue(openFiles.isDirectory());
    String program =
        """
        metrics = counters("PAPI_TOT_INS", "%s")
        for task in range(300):
            rank(metrics).visit(0, 10, "MPI_Init").visit(50000 + task, 60000, "MPI_Finalize")
        """;
    List<Path> archives =
        Stream.of("PAPI_LD_INS", "PAPI_SR_INS")
            .map(counter -> Oracle.record(folder.resolve(counter), program.formatted(counter)))
            .toList();
    Path merged = folder.resolve("merged/traces.otf2");
    int before = openFiles.list().length;

    try (Runs runs = Otf2.readAll(archives);
        FusedTable fused = Fusion.withDefaults().prepare(runs);
        Outputs outputs = Outputs.replacingExisting();
        Visit visit = Visit.of(fused)) {
      Otf2.reserve(merged, outputs);
      Otf2.write(visit, merged, outputs).get();
      assertThat(openFiles.list()).hasSizeLessThan(before + 50);
      outputs.commit();
    }
    assertThat(Otf2.read(merged).ranks()).isEqualTo(300);
  }

  @Test
  void bytesDoNotDependOnTheNumberOfThreads() throws IOException {
    for (int threads : new int[] {1, 3}) {
      ArchiveReader reader = Otf2.reader().workspace(Workspace.defaults().withThreads(threads));
      try (Runs runs = reader.readAll(List.of(INS_MIX, OPS_SET));
          FusedTable fused = Fusion.withDefaults().prepare(runs)) {
        Otf2.write(fused, folder.resolve(threads + "/traces.otf2"));
      }
    }

    try (Stream<Path> files = Files.walk(folder.resolve("1"))) {
      assertThat(files.filter(Files::isRegularFile).map(folder.resolve("1")::relativize))
          .hasSize(18)
          .allSatisfy(
              name ->
                  assertThat(folder.resolve("1").resolve(name))
                      .hasSameBinaryContentAs(folder.resolve("3").resolve(name)));
    }
  }
}
