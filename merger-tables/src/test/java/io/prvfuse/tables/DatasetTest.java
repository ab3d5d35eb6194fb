package io.prvfuse.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.prvfuse.api.Column;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
  private static final String INS = "PAPI_TOT_INS";

  @TempDir Path folder;
  private final List<Run> open = new ArrayList<>();

  @AfterEach
  void closeRuns() {
    open.forEach(Run::close);
  }

  private Run read(TraceBuilder trace) {
    open.add(Paraver.read(trace.write(folder.resolve("run" + open.size() + ".prv"))));
    return open.get(open.size() - 1);
  }

  /** Of 100 us: a fit head, its tail, a short head, one that differs and one with no loads. */
  private Run solver(Fusion.Builder fusion) {
    TraceBuilder base = new TraceBuilder(INS, "PAPI_TOT_CYC");
    base.rank(1)
        .call("MPI_Init")
        .compute(40_000, 100_000, 50_000)
        .failedPoll()
        .compute(25_000, 9, 9)
        .call("MPI_Barrier")
        .compute(5_000, 100_000, 1)
        .call("MPI_Bcast")
        .compute(20_000, 100_000, 1)
        .call("MPI_Reduce")
        .compute(10_000, 100_000, 1)
        .call("MPI_Finalize");
    TraceBuilder other = new TraceBuilder(INS, "PAPI_LD_INS");
    other
        .rank(1)
        .call("MPI_Init")
        .compute(70_000, 100_000, 25_000)
        .call("MPI_Barrier")
        .compute(5_000, 100_000, 1)
        .call("MPI_Bcast")
        .compute(20_000, 200_000, 8_000)
        .call("MPI_Reduce")
        .compute(10_000, 100_000, -1)
        .call("MPI_Finalize");
    return fusion.build().fuse(Runs.of(List.of(read(base), read(other))));
  }

  /** Two ranks with 50 bursts each at one site, and one at each of two others. */
  private Run loop() {
    TraceBuilder trace = new TraceBuilder(INS, "PAPI_RES_STL");
    for (int task = 1; task <= 2; task++) {
      RankBuilder rank = trace.rank(task).call("MPI_Init");
      for (int step = 0; step <= 50; step++) {
        rank.compute(20_000, 1000, 100).call("MPI_Barrier");
      }
      rank.compute(20_000, 1000, 100).call("MPI_Finalize");
    }
    return read(trace);
  }

  private static List<String> cells(Dataset dataset, String... columns) {
    List<String> lines = TablesTest.text(dataset.table(), TableFormat.CSV).lines().toList();
    List<String> header = List.of(lines.get(0).split(","));
    return lines.stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .map(
            row ->
                Stream.of(columns)
                    .map(name -> row[header.indexOf(name)])
                    .collect(Collectors.joining("|")))
        .toList();
  }

  @Test
  void onlyCompleteConfirmedHeadsBecomeRowsAndTheRestIsAccountedFor() {
    Dataset dataset =
        Dataset.builder().add("solver", solver(Fusion.builder().keepDuplicates(true))).build();

    assertThat(dataset.table().columns())
        .extracting(Column::name)
        .containsExactly(
            "application",
            "site",
            "task",
            "thread",
            "burst_id",
            "prev_call",
            "prev_caller",
            "prev_bytes",
            "prev_partner",
            "next_call",
            "next_caller",
            "next_bytes",
            "next_partner",
            INS,
            "PAPI_TOT_CYC",
            "PAPI_LD_INS",
            "PAPI_TOT_CYC_per_ins",
            "PAPI_LD_INS_per_ins",
            "ipc",
            "duration_ns",
            "ranks");
    assertThat(
            cells(dataset, "application", "burst_id", "PAPI_LD_INS_per_ins", "ipc", "duration_ns"))
        .containsExactly("solver|1|0.25|2.0|40000");
    assertThat(dataset.programs())
        .containsExactly(new Dataset.Program("solver", 1, 1, 40, 25, 5, 10, 20, List.of()));
  }

  @Test
  void estimatesAreRowsOnlyOnRequestAndAreMarked() {
    Run scaled = solver(Fusion.builder().scale(true).intervals(true));

    assertThat(cells(Dataset.builder().add("s", scaled).build(), "burst_id")).containsExactly("1");
    Dataset admitted = Dataset.builder().add("s", scaled).estimates(true).build();
    assertThat(cells(admitted, "burst_id", "PAPI_LD_INS", "estimated"))
        .containsExactly("1|25000|", "3|4000|PAPI_LD_INS");
    assertThat(cells(admitted, "PAPI_LD_INS_low", "PAPI_LD_INS", "PAPI_LD_INS_high"))
        .allSatisfy(
            row ->
                assertThat(Stream.of(row.split("\\|")).map(Long::valueOf).toList())
                    .hasSize(3)
                    .isSorted());
  }

  @Test
  void counterThatAProgramLacksIsMissingAndNamed() {
    Dataset dataset =
        Dataset.builder().add("solver", solver(Fusion.builder())).add("loop", loop()).build();

    assertThat(cells(dataset, "application", "PAPI_LD_INS", "PAPI_RES_STL_per_ins", "ipc"))
        .startsWith("solver|25000||2.0", "loop||0.1|");
    assertThat(dataset.programs())
        .extracting(Dataset.Program::lacks)
        .containsExactly(List.of("PAPI_RES_STL"), List.of("PAPI_TOT_CYC", "PAPI_LD_INS"));
    Dataset twice = Dataset.builder().add("loop", loop()).add("loop", loop()).build();
    assertThat(cells(twice, "application", "input", "ranks")).containsOnly("loop|1|2", "loop|2|2");
  }

  @Test
  void capKeepsASeededSampleWhoseWeightsAddUpToAllHeads() {
    Dataset.Builder capped = Dataset.builder().add("loop", loop()).maxPerSite(8);
    Dataset dataset = capped.build();
    List<String> rows = cells(dataset, "task", "burst_id");

    assertThat(cells(dataset, "weight")).filteredOn("12.5"::equals).hasSize(8);
    assertThat(cells(dataset, "weight")).filteredOn("1.0"::equals).hasSize(4);
    assertThat(rows).filteredOn(row -> row.startsWith("2|")).hasSize(6);
    assertThat(dataset.programs().get(0))
        .extracting(Dataset.Program::rows, Dataset.Program::fitHeads)
        .containsExactly(12L, 104L);
    assertThat(cells(capped.build(), "task", "burst_id")).isEqualTo(rows);
    assertThat(cells(capped.seed(2).build(), "task", "burst_id")).hasSize(12).isNotEqualTo(rows);
  }

  @Test
  void descriptionGivesRolesInputsAndOptions() {
    Dataset dataset =
        Dataset.builder().add("solver", solver(Fusion.builder())).add("loop", loop()).build();
    JsonObject json = JsonParser.parseString(dataset.description()).getAsJsonObject();

    assertThat(
            json.getAsJsonArray("columns").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(
                    column ->
                        column.get("name").getAsString()
                            + " "
                            + column.get("role").getAsString()
                            + " "
                            + column.get("leak_for").getAsJsonArray().size()))
        .hasSameSizeAs(dataset.table().columns())
        .contains(
            "site group 0",
            "burst_id key 0",
            "PAPI_LD_INS_per_ins feature 0",
            "PAPI_TOT_CYC leak 2",
            "PAPI_RES_STL_per_ins leak 2",
            "ipc target 1");
    assertThat(json.get("programs").toString())
        .contains("run0.prv", "run1.prv", "run2.prv", "--strategy auto");
    assertThat(json.getAsJsonObject("options").get("min_duration_ns").getAsLong())
        .isEqualTo(10_000);
    assertThat(dataset.table().metadata()).containsEntry("prvfuse.dataset", dataset.description());
  }
}
