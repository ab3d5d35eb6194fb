package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.analysis.Noise;
import io.prvfuse.analysis.Outliers;
import io.prvfuse.analysis.Validation;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.Table;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.Workspace;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.PoorMatchException;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.report.HtmlReport;
import io.prvfuse.report.JsonSummary;
import io.prvfuse.tables.BurstRows;
import io.prvfuse.tables.Tables;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One pass matches a merge and serves its outputs, which are those of a merge matched before. */
class VisitTest {
  private static final int WIDE = 40;

  @TempDir Path folder;

  private final Map<String, Integer> unpacked = new ConcurrentHashMap<>();

  @Test
  void everyThreadOfEveryRunIsUnpackedOnceForAllOutputs() throws IOException {
    try (Runs runs = read("programs/stream", 2);
        FusedTable fused =
            Fusion.withDefaults()
                .prepare(Runs.of(runs.list().stream().map(this::counting).toList()));
        Visit visit = Visit.of(fused)) {
      Supplier<Table> table = Tables.gather(BurstRows.of(fused).table(), visit);
      Supplier<Validation> validation = Validation.builder().validate(visit);
      Supplier<Noise> noise = Noise.of(visit);
      Supplier<Outliers> outliers = Outliers.ofBase(visit, TimeWindow.ALL);

      assertThat(table.get().rows())
          .hasSizeGreaterThanOrEqualTo((int) fused.summary().total().bursts());
      assertThat(validation.get().counters()).isNotEmpty();
      assertThat(noise.get().levels()).isNotEmpty();
      assertThat(outliers.get().ranks()).hasSize(4);
      assertThat(JsonSummary.of(fused)).contains("confirmed");
      assertThat(unpacked).hasSize(2 * 4);
      assertThat(unpacked.values()).containsOnly(1);
    }
  }

  @Test
  void onlyThreadsWhoseWorkMovedAreTakenAgain() throws IOException {
    Map<ThreadId, Integer> takes = new ConcurrentHashMap<>();
    try (Runs runs = read("programs/farm", 2);
        FusedTable fused = Fusion.withDefaults().prepare(runs)) {
      List<Integer> added =
          Visit.of(fused).join(sink(bursts -> takes.merge(bursts.thread(), 1, Integer::sum))).get();
      assertThat(added).as("the master once, and its workers twice").containsExactly(1, 2, 2, 2);
    }
  }

  @ParameterizedTest
  @CsvSource({"programs/farm, false", "programs/farm, true", "programs/stream, true"})
  void outputsOfOneVisitEqualThoseOfPassesOfTheirOwn(String program, boolean estimate)
      throws IOException {
    Fusion fusion = Fusion.builder().estimate(estimate).build();
    Path together = folder.resolve("together");
    Path apart = folder.resolve("apart");
    try (Runs runs = read(program, 3);
        FusedTable fused = fusion.prepare(runs);
        Visit visit = Visit.of(fused);
        Outputs outputs = Outputs.keepingExisting()) {
      Supplier<List<Path>> trace = Paraver.write(visit, together.resolve("m.prv"), outputs);
      Supplier<Table> bursts = Tables.gather(BurstRows.of(fused).table(), visit);
      Supplier<Table> pairs = Tables.gather(Tables.pairs(fused), visit);
      Supplier<String> page = HtmlReport.of(fused).text(visit);
      assertThat(trace.get()).hasSize(3);
      Tables.write(bursts.get(), together.resolve("t.parquet"));
      Tables.write(pairs.get(), together.resolve("p.csv"));
      outputs.write(together.resolve("r.html"), page.get());
      outputs.commit();
    }
    try (Runs runs = read(program, 1);
        FusedTable fused = fusion.fuse(runs)) {
      Paraver.write(fused, apart.resolve("m.prv"));
      Tables.write(BurstRows.of(fused).table(), apart.resolve("t.parquet"));
      Tables.write(Tables.pairs(fused), apart.resolve("p.csv"));
      Files.writeString(apart.resolve("r.html"), HtmlReport.of(fused).text());
    }
    for (String file : List.of("m.prv", "m.pcf", "t.parquet", "p.csv", "r.html")) {
      assertThat(Files.mismatch(together.resolve(file), apart.resolve(file)))
          .as(file)
          .isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void estimatesAreLearntFromASampleAndDoNotDependOnWhenAThreadIsFused(boolean workMoves) {
    List<Path> traces =
        List.of(wideRun("a", "PAPI_LD_INS", 0), wideRun("b", "PAPI_SR_INS", workMoves ? 1 : 0));
    try (Runs runs = Paraver.readAll(traces);
        FusedTable fused =
            Fusion.builder()
                .estimate(true)
                .build()
                .prepare(Runs.of(runs.list().stream().map(this::counting).toList()));
        Visit visit = Visit.of(fused)) {
      Tables.write(
          Tables.gather(BurstRows.of(fused).table(), visit).get(), folder.resolve("early.csv"));
      long once = unpacked.values().stream().filter(times -> times == 1).count();
      Tables.write(BurstRows.of(fused).table(), folder.resolve("late.csv"));

      RunSummary run = fused.summary().runs().get(0);
      assertThat(run.withStatus(Status.ESTIMATED).bursts()).isPositive();
      assertThat(run.pairedInBase(Stage.MOVED).bursts() > 0).isEqualTo(workMoves);
      assertThat(once).isEqualTo(workMoves ? 0 : 2 * (WIDE - 32));
      assertThat(folder.resolve("early.csv")).hasSameTextualContentAs(folder.resolve("late.csv"));
    }
  }

  /** Ranks with steps that repeat, a short one that differs, and a task that may change ranks. */
  private Path wideRun(String name, String counter, int shift) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
    for (int rank = 1; rank <= WIDE; rank++) {
      RankBuilder calls = trace.rank(rank).call("MPI_Init");
      for (int step = 0; step < 40; step++) {
        long work = 10_000 + 977L * step + 31L * rank;
        calls.compute(work, work, work / 3).call("MPI_Allreduce", "step");
      }
      long odd = name.equals("a") ? 5_000 : 8_000;
      calls.compute(100, odd, odd / 3).call("MPI_Barrier", "log");
      long task = Math.round(1e6 * Math.pow(1.07, (rank + shift) % WIDE));
      calls.compute(task, task, task / 3).call("MPI_Finalize");
    }
    return trace.write(folder.resolve(name + ".prv"));
  }

  @Test
  void threadsWhosePartsFindNoRoomWaitForTheSecondVisit() throws IOException {
    try (Runs runs = read("programs/stream", 1);
        FusedTable fused =
            Fusion.withDefaults()
                .prepare(Runs.of(runs.list().stream().map(this::counting).toList()))) {
      List<Integer> tasks =
          Visit.of(fused).join(sink(bursts -> bursts.thread().task(), 1L << 50)).get();
      assertThat(tasks).containsExactly(1, 2, 3, 4);
      assertThat(unpacked.values().stream().filter(times -> times == 1)).hasSize(2);
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSinkThatAsksForTheSummaryIsRefusedAndDoesNotHang() throws IOException {
    try (Runs runs = read("programs/stream", 4);
        FusedTable fused = Fusion.withDefaults().prepare(runs)) {
      Supplier<List<Integer>> result =
          Visit.of(fused).join(sink(bursts -> fused.summary().baseRun()));
      assertThatThrownBy(result::get).hasMessageContaining("a sink cannot ask");
      assertThatThrownBy(result::get).hasMessageContaining("has failed");
    }
  }

  @Test
  void aPoorMatchIsRefusedBeforeAnyOutputFinishes() throws IOException {
    try (Runs runs = read("programs/mumps", 2);
        FusedTable fused = Fusion.builder().minMatchPercent(100).build().prepare(runs)) {
      Supplier<List<Integer>> result = Visit.of(fused).join(sink(BurstTable::size));
      assertThatThrownBy(result::get).isInstanceOf(PoorMatchException.class);
      assertThatThrownBy(result::get).hasMessageContaining("has failed");
    }
  }

  private static Runs read(String program, int workers) throws IOException {
    try (Stream<Path> files = Files.list(ProjectFiles.testdata(program))) {
      return Paraver.reader()
          .workspace(Workspace.defaults().withThreads(workers))
          .readAll(files.filter(file -> file.toString().endsWith(".prv.gz")).sorted().toList());
    }
  }

  private Run counting(Run run) {
    return (Run)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Run.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("bursts")) {
                unpacked.merge(run.path() + " " + arguments[0], 1, Integer::sum);
              }
              return method.invoke(run, arguments);
            });
  }

  private static Visit.Sink<Integer, List<Integer>> sink(Function<BurstTable, Integer> part) {
    return sink(part, 0);
  }

  private static Visit.Sink<Integer, List<Integer>> sink(
      Function<BurstTable, Integer> part, long bytes) {
    List<Integer> parts = new ArrayList<>();
    return new Visit.Sink<>() {
      @Override
      public Integer take(BurstTable bursts) {
        return part.apply(bursts);
      }

      @Override
      public long heldBytes(Integer held) {
        return bytes;
      }

      @Override
      public void add(Integer last) {
        parts.add(last);
      }

      @Override
      public List<Integer> finish() {
        return parts;
      }
    };
  }
}
