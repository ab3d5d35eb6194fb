package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesOptionTest {
  private static final Path LDMS = ProjectFiles.testdata("samples/ldms.csv");

  @TempDir Path folder;

  private Cli merge(Object... options) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS");
    trace.rank(1).node("vm").call("MPI_Init").compute(1_999_999_800, 5).call("MPI_Finalize");
    Path first = trace.write(folder.resolve("a.prv"));
    trace.rank(1).compute(1, 1).call("MPI_Barrier");
    Path second = trace.write(folder.resolve("b.prv"));
    return Cli.run("merge", first, second, "--table", "-", List.of(options));
  }

  private static double lastCell(Cli cli) {
    return Double.parseDouble(cli.out().substring(cli.out().lastIndexOf(',') + 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1772366400",
        "1772366400,0",
        "2026-03-01T12:00:00Z",
        "2026-03-01 13:00:00,000+01:00"
      })
  void startMayBeSecondsOrADate(String start) {
    Cli cli = merge("--samples", LDMS, "--samples-start", start).succeeds();
    assertThat(cli.out()).contains(",apportioned_energy_j\n");
    assertThat(Math.round(lastCell(cli))).isEqualTo(90 + 93);
    assertThat(cli.err()).contains("samples: Taken as cumulative");
  }

  @ParameterizedTest
  @CsvSource({"bursts, -o", "merge, --table"})
  void oneTraceIsEnough(String command, String output) {
    String merged = merge("--samples", LDMS, "--samples-start", 1772366400).succeeds().out();

    Cli cli =
        Cli.run(
            command,
            folder.resolve("a.prv"),
            output,
            "-",
            "--samples",
            LDMS,
            "--samples-start",
            1772366400);

    assertThat(cli.succeeds().out()).endsWith(merged.substring(merged.lastIndexOf(',')));
  }

  @Test
  void kindOverridesWhatIsDetected() {
    Cli cli = merge("--samples", LDMS, "--samples-start", 1772366400, "--samples-kind", "level");
    assertThat(cli.succeeds().out()).contains(",node_mean_energy_j\n");
  }

  @Test
  void faultsNameTheOption() {
    merge("--samples", LDMS).fails(1, "--samples-start");
    merge("--samples", folder.resolve("none.csv")).fails(1, "no such file");
    merge("--samples", LDMS, "--samples-start", "2026-03-01T12:00:00").fails(2, "zone");
    merge("--samples", LDMS, "--samples-kind", "gauge").fails(2, "'gauge'");
    merge("--samples", LDMS, "--samples-node", "vm").fails(2, "NAME=NODE");
    merge("--samples-start", 0).fails(2, "need --samples");
  }

  @Test
  void outputNeverReplacesTheSamples() throws IOException {
    Path samples = Files.copy(LDMS, folder.resolve("s.csv"));
    merge("--samples", samples, "--pairs", samples, "--force").fails(1, "replace an input");
  }
}
