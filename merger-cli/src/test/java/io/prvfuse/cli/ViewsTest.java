package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.prvfuse.api.Status;
import io.prvfuse.testkit.TraceBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the views with Paraver's own paramedir, where that is on the PATH. */
class ViewsTest {
  @TempDir Path folder;

  @BeforeEach
  void merge() throws IOException {
    TraceBuilder base = new TraceBuilder("PAPI_TOT_INS", "PAPI_LD_INS");
    TraceBuilder other = new TraceBuilder("PAPI_TOT_INS", "PAPI_FP_OPS");
    base.rank(1).call("MPI_Barrier");
    other.rank(1).call("MPI_Barrier");
    // Loads and flops: both known, no flops, flops missing, loads missing, no loads.
    long[][] counts = {{200, 600}, {200, 0}, {200, -1}, {-1, 500}, {0, 500}, {100, 700}};
    for (long[] burst : counts) {
      base.rank(1).compute(1000, 100_000, burst[0]).call("MPI_Barrier");
      other.rank(1).compute(2000, 100_000, burst[1]).call("MPI_Barrier");
    }
    Path own = folder.resolve("own.metrics");
    Files.writeString(
        own, "prvfuse-metrics 1\nmetric odd = max(flops - 550, -2.5) + min(1, seconds) * 1e6");
    Cli.run(
            "merge",
            base.write(folder.resolve("a.prv")),
            other.write(folder.resolve("b.prv")),
            "-o",
            folder.resolve("m.prv"),
            "--views",
            folder.resolve("views"),
            "--definitions",
            own)
        .succeeds();
  }

  @Test
  void thereIsAViewForTheStatusAndEachAvailableMetric() {
    assertThat(folder.resolve("views").toFile().list())
        .containsExactlyInAnyOrder(
            "status.cfg",
            "status_run2.cfg",
            "flops.cfg",
            "flops_per_second.cfg",
            "flops_per_load.cfg",
            "instructions.cfg",
            "odd.cfg");
    assertThat(folder.resolve("views/flops_per_load.cfg"))
        .content()
        .contains(
            "window_name flops_per_load (cross-run;",
            "evt_type 1 42000053",
            "window_minimum_y 0\nwindow_maximum_y 7.0\n");
  }

  @Test
  void paraverShowsValuesAndTellsMissingFromZero() throws Exception {
    assertThat(bursts("flops")).containsExactly(600.0, 0.0, -1.0, 500.0, 500.0, 700.0);
    assertThat(bursts("flops_per_load")).containsExactly(3.0, 0.0, -1.0, -1.0, -1.0, 7.0);
    assertThat(bursts("flops_per_second")).containsExactly(6e8, 0.0, -1.0, 5e8, 5e8, 7e8);
    assertThat(bursts("odd")).containsExactly(51.0, -1.5, -1.0, -1.5, -1.5, 151.0);
  }

  @Test
  void paraverShowsTheTablesStatus() throws Exception {
    String table = Cli.run("bursts", folder.resolve("m.prv")).succeeds().out();
    int column = List.of(table.lines().findFirst().orElseThrow().split(",")).indexOf("status@2");

    assertThat(bursts("status"))
        .map(code -> Status.ofCode(code.intValue()).label())
        .isEqualTo(table.lines().skip(1).map(row -> row.split(",", -1)[column]).toList());
  }

  /** What a view shows in each burst; all last 1000 ns. */
  private List<Double> bursts(String view) throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, "paramedir"))),
        "paramedir is not on the PATH");
    ProcessBuilder paramedir =
        new ProcessBuilder("paramedir", "m.prv", "views/" + view + ".cfg", "out.csv");
    paramedir.environment().put("HOME", folder.toString());
    Process process = paramedir.directory(folder.toFile()).redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
        .isEqualTo("out.csv file written.");
    return Files.readAllLines(folder.resolve("out.csv")).stream()
        .map(line -> line.split("\t"))
        .filter(cells -> cells.length == 4 && cells[2].equals("1000.00"))
        .map(cells -> Double.valueOf(cells[3]))
        .toList();
  }
}
