package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  @TempDir Path folder;
  private Path before;
  private Path after;

  @BeforeEach
  void writeVersions() throws IOException {
    before = version("old", 4_000_000, 2_000_000);
    after = version("new", 1_000_000, 1_000_000);
  }

  /** Two runs of two ranks. Only the second counts misses. */
  private Path version(String name, long slowNs, long fastNs) throws IOException {
    Path runs = Files.createDirectory(folder.resolve(name));
    TraceBuilder cycles = new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC");
    TraceBuilder misses = new TraceBuilder("PAPI_TOT_INS", "PAPI_L2_DCM");
    for (int task = 1; task <= 2; task++) {
      long ns = task == 1 ? slowNs : fastNs;
      cycles.rank(task).call("MPI_Init").compute(ns, 3_000_000, 2 * ns).call("MPI_Barrier");
      misses.rank(task).call("MPI_Init").compute(ns, 3_000_000, ns / 50).call("MPI_Barrier");
    }
    cycles.write(runs.resolve("a.prv"));
    misses.write(runs.resolve("b.prv"));
    return runs;
  }

  @Test
  void peopleSeeTheFactorsAndWhatChanged() {
    Cli result = Cli.run("compare", before, "tuned=" + after, "--by=function").succeeds();

    assertThat(result.out().replaceAll(" +", " "))
        .contains(
            " old tuned\n",
            "elapsed 4.00 ms 1.00 ms\n",
            "speedup 1.00 4.00\n",
            "IPC scaling 1.00 3.00\n",
            "load imbalance gained 1.00 ms: 1.00 ms -> none\n",
            "gained 2.00 ms: 3.00 ms -> 1.00 ms\n",
            "l2_mpki 20.0 -> 6.67");
    assertThat(result.err()).contains("names no callers");
  }

  @Test
  void aLossUnderStrongScalingIsShownWithItsIdeal() {
    TraceBuilder serial = new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC");
    serial.rank(1).call("MPI_Init").compute(5_000_000, 6_000_000, 12_000_000).call("MPI_Barrier");
    Path one = serial.write(folder.resolve("serial.prv"));

    assertThat(Cli.run("compare", one, before, "--by=function").succeeds().out())
        .contains("lost 500.00 us: 5.00 ms -> 3.00 ms, ideally 2.50 ms\n");
    assertThat(Cli.run("compare", one, before, "--by=function", "--scaling=weak").out())
        .contains("gained 2.00 ms: 5.00 ms -> 3.00 ms\n");
  }

  @Test
  void scriptsGetARowForEachVersionAndAFileOfChanges() throws IOException {
    Path changes = folder.resolve("changes.csv");
    Cli result =
        Cli.run(
            "compare",
            before.resolve("a.prv"),
            after.resolve("a.prv"),
            "--by=function",
            "--format=csv",
            "--changes",
            changes);

    assertThat(result.succeeds().out().lines())
        .containsExactly(
            "version,ranks,threads,elapsed_ns,speedup,load_balance,communication_efficiency,"
                + "parallel_efficiency,instruction_scaling,ipc_scaling,frequency_scaling,"
                + "computation_scaling,global_efficiency,mpi_parallel_efficiency,openmp_parallel_efficiency",
            before.resolve("a.prv") + ",2,2,4000000,1.0,0.75,1.0,0.75,1.0,1.0,1.0,1.0,0.75,,",
            after.resolve("a.prv") + ",2,2,1000000,4.0,1.0,1.0,1.0,1.0,3.0,1.0,3.0,3.0,,");
    assertThat(Files.readString(changes))
        .contains(",-2000000,MPI_Init,,MPI_Barrier,,ipc,0.5,1.5,3.0,");
  }

  @Test
  void mistakesAreNamed() {
    Cli.run("compare", before).fails(2, "two versions");
    Cli.run("compare", before, folder.resolve("none"))
        .fails(1, "none: there is no such folder or trace");
    Cli.run("compare", before, after, "--caller-level=2").fails(2, "--by function");
    Cli.run("compare", before, after, "--from=2ms").fails(1, "the trace ends at 1.00 ms");
    Cli.run("compare", before, after, "-f", "--changes", before.resolve("a.pcf")).fails(1, "input");
  }
}
