package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Single bursts in the report: the pinned panel, the other runs' lanes and the keys. */
class ReportBurstsTest extends InBrowser {
  @Test
  void aClickPinsTheSiteAndEachRunsCounters() {
    open("merge", run("a", "PAPI_LD_INS", 0, true), run("b", "PAPI_SR_INS", 0, false));
    WebElement plot = browser.find("#detail svg");
    browser
        .mouse()
        .moveToElement(plot, 60 - plot.getSize().width / 2 + 40, 18 - plot.getSize().height / 2)
        .click()
        .perform();

    assertThat(browser.texts("#burst .site").get(0)).contains("MPI_Init", "step0");
    assertThat(browser.texts("#burst th")).containsExactly("", "Base", "Run 2", "In the merge");
    assertThat(row("PAPI_TOT_INS")).containsExactly("1,000,000", "1,000,000", "1,000,000");
    assertThat(row("PAPI_LD_INS")).containsExactly("1,000", "", "1,000");
    assertThat(row("PAPI_SR_INS")).containsExactly("", "2,000", "2,000 run 2");
    assertThat(browser.texts("#detail .mark")).hasSize(2);
    browser.press(Keys.ESCAPE);
    assertThat(browser.find("#burst").isDisplayed()).isFalse();
  }

  @Test
  void anEstimateAndItsIntervalAreThoseOfTheTable() throws IOException {
    List<Path> runs = List.of(Cli.traces("lts").get(0), Cli.traces("lts").get(2));
    String csv = open("merge", runs, "--estimate", "--intervals", "--table", "-").out();
    browser.find("#places .link").click();
    String instructions = row("PAPI_TOT_INS").get(0).replace(",", "");
    CSVRecord burst =
        CSVParser.parse(csv, CSVFormat.DEFAULT.builder().setHeader().get()).stream()
            .filter(
                row ->
                    row.get("PAPI_TOT_INS").equals(instructions)
                        && row.get("status@2").equals("estimated"))
            .findFirst()
            .orElseThrow();

    assertThat(row("PAPI_FP_INS").get(2))
        .isEqualTo(
            String.format(
                Locale.ROOT,
                "~%,d estimated from run 2; 90 %%: %,d to %,d",
                Long.valueOf(burst.get("PAPI_FP_INS")),
                Long.valueOf(burst.get("PAPI_FP_INS_low")),
                Long.valueOf(burst.get("PAPI_FP_INS_high"))));
  }

  @Test
  void aMovedBurstLeadsToItsTwinAndBack() {
    open(
        "merge",
        ProjectFiles.reference("traces/repeats/farm/run1.prv.gz"),
        ProjectFiles.reference("traces/repeats/farm/run2.prv.gz"));
    browser.find("#detail .plot").sendKeys(Keys.ARROW_DOWN);
    for (int step = 0; step < 200 && browser.texts("#burst .twin").isEmpty(); step++) {
      browser.press("n");
    }
    List<String> heading = browser.texts("#burst h3");
    List<String> instructions = row("PAPI_TOT_INS");
    String twinsRank = browser.texts("#burst .twin").get(0).replace("Go to its twin on ", "");

    browser.find("#burst .twin").click();
    assertThat(browser.texts("#detail option:checked")).containsExactly(twinsRank);
    assertThat(browser.texts("#burst h3").get(0)).startsWith("Burst of run 2 on " + twinsRank);
    assertThat(browser.find("#detail .mark.pinned").isDisplayed()).isTrue();
    assertThat(row("PAPI_TOT_INS")).isEqualTo(instructions);
    browser.find("#burst .twin").click();
    assertThat(browser.texts("#burst h3")).isEqualTo(heading);
  }

  @Test
  void withNoPairInViewTheOtherRunStaysWhereItsNeighboursPutIt() {
    // The second run starts 5 s later. The base's checkpoint, which it lacks, is after 6 ms.
    open("merge", run("a", "PAPI_LD_INS", 0, true), run("b", "PAPI_SR_INS", 5_000_000_000L, false));
    browser.find("#places .link").click();
    browser.press("++++++");

    assertThat(browser.texts("#detail .mark")).hasSize(1);
    assertThat(browser.texts("#detail .clock text"))
        .isNotEmpty()
        .allMatch(tick -> tick.matches("5\\.00[56]\\d* s"));
  }

  @Test
  void aPinnedPanelComesIntoViewAndOutlivesTheDownKey() {
    open("merge", Cli.traces("lulesh"));
    browser.resize(1200, 800);
    browser.evaluate("document.querySelector('#detail .plot').scrollIntoView(false)");
    WebElement plot = browser.find("#detail svg");
    for (int x = 0; x < 200 && !browser.find("#burst").isDisplayed(); x += 10) {
      browser.mouse().moveToElement(plot, x, 18 - plot.getSize().height / 2).click().perform();
    }
    List<String> heading = browser.texts("#burst h3");

    assertThat(browser.comesTrue("burst.getBoundingClientRect().bottom <= innerHeight")).isTrue();
    browser.press(Keys.ARROW_DOWN, Keys.ARROW_UP, Keys.ARROW_DOWN);
    assertThat(browser.texts("#burst h3")).isEqualTo(heading).noneMatch(String::isEmpty);
  }

  @Test
  void aDivergenceLeadsToItsLongestBurstWhichTheTimelineShowsExactly() {
    TraceBuilder base = new TraceBuilder("PAPI_TOT_INS");
    RankBuilder rank = base.rank(1).call("MPI_Init");
    for (int step = 0; step < 12; step++) {
      rank.compute(100_000_000, 1_000_000 + 90_000 * step).call("MPI_Barrier", "step" + step);
      if (step == 11) {
        for (long ns : new long[] {20, 20, 3000, 20}) {
          rank.compute(ns, 50).call("MPI_Comm_dup", "extra");
        }
      }
    }
    open("merge", base.write(folder.resolve("a.prv")), run("b", "PAPI_SR_INS", 0, false));
    browser.find("#places .link").click();
    browser.mouse().moveToElement(browser.find("#timeline > .plot .mark rect")).perform();

    assertThat(row("Compute time").get(0)).isEqualTo("3.00 µs");
    assertThat(browser.texts("#tooltip").get(0)).contains("unmatched: 100 % of the time here");
    assertThat(browser.find("#timeline .coarse").isDisplayed()).isFalse();
  }

  @Test
  void aPinnedBurstsPairStaysInViewAtAnyZoom() {
    open("merge", Cli.traces("lts").subList(0, 2));
    // In this program the runs do their work in different orders.
    Object lost =
        browser.evaluate(
            """
            (() => {
              const press = (key) => document.querySelector("#detail .plot")
                .dispatchEvent(new KeyboardEvent("keydown", { key }));
              [..."++++++"].forEach(press);
              let lost = 0;
              for (let step = 0; step < 120; step++) {
                press("n");
                const isPaired = document.querySelector("#burst").textContent.includes("evidence");
                const isHere = !document.querySelector("#burst .twin");
                if (isPaired && isHere && document.querySelectorAll("#detail .mark").length < 2) lost++;
              }
              return lost;
            })()""");

    assertThat(lost).isEqualTo(0L);
  }

  @Test
  void keysZoomPanAndStep() {
    open("merge", Cli.traces("lulesh"));
    browser.find("#timeline > .plot").sendKeys("0");
    List<String> whole = ticks();
    browser.press("++");
    List<String> zoomed = ticks();
    browser.press(Keys.ARROW_RIGHT);
    assertThat(ticks()).isNotEqualTo(zoomed).isNotEqualTo(whole);
    browser.press(Keys.ARROW_LEFT);
    assertThat(ticks()).isEqualTo(zoomed);
    browser.press("---");
    assertThat(ticks()).isEqualTo(whole);

    browser.press(Keys.ARROW_UP.toString().repeat(8), Keys.ARROW_DOWN, "n");
    List<String> first = browser.texts("#burst");
    assertThat(first.get(0)).contains("on rank 2", "MPI_Init");
    browser.press("n");
    assertThat(browser.texts("#burst")).isNotEqualTo(first);
    browser.press("p");
    assertThat(browser.texts("#burst")).isEqualTo(first);
  }

  @Test
  void aDoubleClickShowsAllAndKeepsTheRank() {
    open("merge", Cli.traces("lulesh"));
    WebElement plot = browser.find("#timeline > .plot");
    plot.sendKeys("0", Keys.ARROW_DOWN.toString().repeat(8));
    List<String> whole = ticks();
    browser.press("+");
    browser.mouse().moveToElement(plot, 0, 22 - plot.getSize().height / 2).doubleClick().perform();

    assertThat(ticks()).isEqualTo(whole);
    assertThat(browser.texts("#detail option:checked")).containsExactly("rank 8");
  }

  @Test
  void focusGoesToTheFirstRowThatShowMoreAdds() {
    TraceBuilder base = new TraceBuilder("PAPI_TOT_INS");
    RankBuilder rank = base.rank(1).call("MPI_Init");
    for (int step = 0; step < 12; step++) {
      rank.compute(1_000_000, 1_000_000 + 90_000 * step).call("MPI_Barrier", "step" + step);
      rank.compute(1000, 50).call("MPI_Comm_dup", "extra" + step);
    }
    open(
        "merge",
        base.write(folder.resolve("a.prv")),
        run("b", "PAPI_SR_INS", 0, false),
        "--min-match=0");
    browser.find("#places .more").sendKeys(Keys.ENTER);

    assertThat(browser.evaluate("document.activeElement.closest('#places tr').sectionRowIndex"))
        .isEqualTo(6L);
  }

  private List<String> ticks() {
    return browser.texts("#timeline .time text");
  }

  /** The cells of one row of the pinned panel, after its title. */
  private List<String> row(String title) {
    int row = browser.texts("#burst td:first-child").indexOf(title) + 1;
    return browser.texts("#burst tr:nth-child(" + row + ") td:not(:first-child)");
  }

  /**
   * Twelve steps of 1 ms. The base has a checkpoint after the sixth, and half the other's counts.
   */
  private Path run(String name, String counter, long startNs, boolean isBase) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", counter);
    RankBuilder rank = trace.rank(1).compute(startNs + 1, 1, 1).call("MPI_Init");
    for (int step = 0; step < 12; step++) {
      rank.compute(1_000_000, 1_000_000 + 90_000 * step, isBase ? 1000 : 2000)
          .call("MPI_Barrier", "step" + step);
      if (isBase && step == 5) {
        rank.compute(900_000, 5000, 5).call("MPI_Comm_dup", "checkpoint");
      }
    }
    return trace.write(folder.resolve(name + ".prv"));
  }
}
