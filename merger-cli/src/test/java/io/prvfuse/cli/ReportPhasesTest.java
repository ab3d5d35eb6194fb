package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.prvfuse.testkit.MadeUpPhases;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The phases in the report, and the page of a comparison, as a browser shows them. */
class ReportPhasesTest extends InBrowser {
  private static final String LANES = "document.querySelector('#phase-lanes canvas').toDataURL()";
  private static final String BRIGHT_COLOURS =
      "new Set([...document.querySelectorAll('#phases circle[opacity=\"0.7\"]')].map(dot => dot.getAttribute('fill'))).size";

  @Test
  void phasesAreNamedAndLinkedAcrossTheTableTheTimelineAndThePlot() {
    Cli merge = open("merge", Cli.traces("lulesh"), "--phases");
    List<String> first = browser.texts("#phases tbody tr:first-child td");

    assertThat(first.get(1)).contains("CalcForceForNodes", "IPC 2.3");
    assertThat(merge.out()).contains(first.get(2) + " of the compute time");
    assertThat(browser.evaluate(BRIGHT_COLOURS)).isEqualTo(10L);
    Object allLanes = browser.evaluate(LANES);
    browser.find("#phases tbody tr:nth-child(2) button").click();
    assertThat(browser.evaluate(BRIGHT_COLOURS)).isEqualTo(1L);
    assertThat(browser.texts("#phase-lanes [aria-pressed=true]")).containsExactly("2");
    assertThat(browser.evaluate(LANES)).isNotEqualTo(allLanes);
    browser.find("#phase-lanes [aria-pressed=true]").click();
    assertThat(browser.evaluate(LANES)).isEqualTo(allLanes);

    browser.find("#phase-lanes .plot").sendKeys("+");
    assertThat(browser.evaluate(LANES)).isNotEqualTo(allLanes);
    browser.find("#phases .x option:last-child").click();
    browser.find("#phases input").click();
    assertThat(browser.texts("#phases svg > text"))
        .containsExactly("Compute time of the burst, in µs", "IPC");
  }

  @Test
  void regionsHoldEstimatesThatTheMergeItselfLacks() throws IOException {
    Path runs = ProjectFiles.testdata("programs/gromacs");
    List<Path> traces = List.of(runs.resolve("ins_mix.prv.gz"), runs.resolve("ops.prv.gz"));
    Path table = folder.resolve("table.csv");

    open("merge", traces, "--table", table);
    String flopsPerSecond = browser.texts("#regions tbody tr:last-child td").get(6);
    assertThat(number(flopsPerSecond)).isCloseTo(37.4, withinPercentage(5));
    assertThat(flopsPerSecond).contains("k", "~");
    assertThat(Files.readString(table)).isEqualTo(Cli.run("merge", traces, "--table=-").out());

    open("merge", traces, "--only-confirmed", "--force");
    assertThat(browser.texts("#regions .marks, #phases .marks"))
        .hasSize(2)
        .noneMatch(marks -> marks.contains("~"));
  }

  @Test
  void aWindowLeavesTheStartUpOut() {
    open("merge", Cli.traces("lulesh"), "--from=9s");

    assertThat(browser.texts("#window").get(0)).contains("between 9.00 s and the end");
    assertThat(browser.texts("#phases tbody tr").toString())
        .contains("CalcForceForNodes")
        .doesNotContain("CreateRegionIndexSets")
        .doesNotContainPattern("\\b[0-8]\\.\\d+ s to");
    assertThat(number(browser.texts("#timeline .time text").get(0))).isGreaterThanOrEqualTo(9);
  }

  @Test
  void aComparisonShowsItsFactorsAndTheLargestChangeFirst() {
    MadeUpPhases.Kind steady = new MadeUpPhases.Kind(4e6, 5e6, 2.4, 0.5, 0.001);
    Path before =
        MadeUpPhases.record(1, List.of(steady, new MadeUpPhases.Kind(4e6, 5e6, 0.6, 0.1, 0.02)))
            .withMisses()
            .write(folder.resolve("a.prv"));
    Path after =
        MadeUpPhases.record(1, List.of(steady, new MadeUpPhases.Kind(4e6, 5e6, 1.2, 0.1, 0.006)))
            .withMisses()
            .write(folder.resolve("b.prv"));
    String printed = open("compare", before, "</script><b>=" + after).out().replaceAll(" +", " ");

    assertThat(browser.texts("#factors th")).containsExactly("", "a", "</script><b>");
    assertThat(browser.texts("#factors tbody tr"))
        .hasSize(12)
        .filteredOn(row -> row.contains("scaling"))
        .allMatch(row -> printed.contains(row.substring(1)));
    assertThat(browser.texts(".changes tbody tr").get(0))
        .contains("Phase 1", "gained", "l2_mpki 20.", "ipc 0.");
    browser.mouse().moveToElement(browser.find("#time .bar div")).perform();
    assertThat(browser.texts("#tooltip").get(0)).contains("Phase 1: ", "IPC");
  }

  @Test
  void aScalingStudyShowsEachGroupsIdealTime() {
    open("compare", "1=" + scale(1, 4_000_000), "2=" + scale(2, 3_000_000));

    assertThat(browser.texts("#headline").get(0))
        .startsWith("From 1 to 2, the time goes from 4.00 ms to 3.00 ms");
    assertThat(browser.texts("#time .lead").get(0)).startsWith("The time of all threads");
    assertThat(browser.texts(".changes th")).containsSequence("Before", "Ideally", "After");
    assertThat(browser.texts(".changes tbody tr").get(0))
        .containsSubsequence("4.00 ms", "2.00 ms", "3.00 ms", "lost 1.00 ms");
  }

  private Path scale(int ranks, long ns) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "PAPI_TOT_CYC");
    for (int task = 1; task <= ranks; task++) {
      trace.rank(task).call("MPI_Init").compute(ns, 2 * ns, ns).call("MPI_Finalize");
    }
    return trace.write(folder.resolve(ranks + ".prv"));
  }
}
