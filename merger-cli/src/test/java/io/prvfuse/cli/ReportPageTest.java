package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The report as a browser shows it. */
class ReportPageTest extends InBrowser {
  private static final String CUT_OFF =
      "[...document.querySelectorAll('html, .wide')].filter(box => box.scrollWidth > box.clientWidth).map(box => box.parentNode.id)";

  @ParameterizedTest
  @ValueSource(strings = {"lulesh", "lts"})
  void figuresEqualTheJsonSummary(String program) throws IOException {
    Path json = folder.resolve("summary.json");
    open("merge", Cli.traces(program), "--json", json);
    JsonObject summary = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
    double weakest = 100;
    for (JsonElement element : summary.getAsJsonArray("runs")) {
      JsonObject run = element.getAsJsonObject();
      String row = "#runs tbody tr:nth-child(" + run.get("run") + ") ";
      for (String status : run.getAsJsonObject("status").keySet()) {
        JsonObject share = run.getAsJsonObject("status").getAsJsonObject(status);
        if (share.get("bursts").getAsLong() > 0) {
          List<String> cell = browser.texts(row + "." + status + " div");
          assertThat(number(cell.get(0))).isCloseTo(timePercent(share), within(0.1));
          assertThat(number(cell.get(1))).isEqualTo(share.get("bursts").getAsDouble());
        }
      }
      assertThat(browser.texts(row + ".chip:not(.shared)"))
          .isEqualTo(
              run.getAsJsonArray("added_counters").asList().stream()
                  .map(JsonElement::getAsString)
                  .toList());
      weakest =
          Math.min(
              weakest, timePercent(run.getAsJsonObject("status").getAsJsonObject("confirmed")));
    }
    assertThat(number(browser.texts("h1").get(0))).isCloseTo(weakest, within(0.1));
    assertThat(browser.texts("#counters figcaption")).contains("PAPI_TOT_INS");
    assertThat(browser.texts("#regions circle")).isNotEmpty();
  }

  @Test
  void regionsAreFunctionsUnderTheProfilesRoofs() throws IOException {
    Path profile =
        Files.writeString(
            folder.resolve("mine.metrics"),
            "prvfuse-metrics 1\nlet peak_flops = 2e8\nlet memory_bandwidth = 1e8");
    open("merge", Cli.traces("lulesh"), "--scale", "--machine", profile);

    assertThat(browser.texts("#regions tbody tr").get(0)).contains("CommRecv", "CommSend", "50.8");
    assertThat(browser.texts("#regions .roofs text"))
        .satisfiesExactly(
            memory -> assertThat(memory).startsWith("memory 100"),
            peak -> assertThat(peak).startsWith("peak 200"));
    assertThat(browser.texts("#regions circle[stroke-dasharray]")).isNotEmpty();
  }

  @Test
  void validationTableIsThatOfTheCommand() {
    String csv =
        open("validate", Cli.traces("lts"), "--min-duration", "1ms", "--format", "csv").out();
    String[] printed = csv.lines().toList().get(1).split(",");
    List<String> shown = browser.texts("#counters tbody tr:first-child td");
    assertThat(browser.texts("#counters .lead").get(0)).contains("left out, by --min-duration");
    assertThat(shown.get(0)).isEqualTo(printed[0]);
    assertThat(number(shown.get(2))).isEqualTo(Double.parseDouble(printed[6]));
    assertThat(number(shown.get(3))).isCloseTo(Double.parseDouble(printed[1]), within(1e-4));
    assertThat(number(shown.get(6))).isCloseTo(Double.parseDouble(printed[4]), within(0.1));
  }

  @Test
  void efficienciesAreThoseOfInfo() {
    open("merge", Cli.traces("lulesh"));
    List<String> shown =
        browser.texts("#efficiency strong").stream()
            .map(text -> text.replaceFirst(".* ", ""))
            .toList();
    assertThat(Cli.run("info", Cli.traces("lulesh").get(0)).out())
        .contains("efficiency %s = load balance %s x communication %s".formatted(shown.toArray()));
  }

  @Test
  void timelineZoomsAndTellsWhatIsUnderThePointer() {
    open("merge", Cli.traces("lulesh"));
    WebElement timeline = browser.find("#timeline > .plot svg");
    List<String> whole = browser.texts("#timeline .time text");
    browser
        .mouse()
        .moveToElement(timeline, 0, -timeline.getSize().height / 2 + 22)
        .click()
        .perform();
    assertThat(browser.texts("#tooltip").get(0)).contains("rank 1 on ", "confirmed");
    assertThat(browser.texts("#detail option:checked")).containsExactly("rank 1");

    browser.mouse().clickAndHold().moveByOffset(80, 0).release().perform();
    assertThat(browser.texts("#timeline .time text")).isNotEqualTo(whole);
    browser.find("#timeline .reset").click();
    assertThat(browser.texts("#timeline .time text")).isEqualTo(whole);
  }

  @Test
  void placeLeadsToItsBurst() {
    open("merge", runs(1, "solve", "PAPI_LD_INS"));
    assertThat(browser.texts("#places tbody tr").get(0)).contains("checkpoint", "unmatched");
    List<String> whole = browser.texts("#timeline .time text");
    browser.find("#places .link").click();
    assertThat(browser.texts("#timeline .time text")).isNotEqualTo(whole);
    assertThat(browser.texts("#burst").get(0)).contains("checkpoint", "unmatched");
    assertThat(browser.find("#timeline > .plot .mark").isDisplayed()).isTrue();
    browser.mouse().moveToElement(browser.find("#detail .mark.pinned rect")).perform();
    assertThat(browser.texts("#tooltip").get(0)).contains("unmatched");
    assertThat(
            browser.evaluate(
                "[...document.querySelectorAll('#tooltip span')].filter(line => getComputedStyle(line).fontWeight > 400).length"))
        .isEqualTo(1L);
  }

  @Test
  void labelsStayText() {
    String caller = "</script><b id=bold>std::less<int>&amp;{{d3}}$1\\";
    open("merge", runs(1, caller, "<i>loads</i>"));
    assertThat(browser.texts("#regions td.place").get(0)).contains(caller);
    assertThat(browser.texts("#runs .chip")).contains("<i>loads</i>");
    assertThat(browser.texts("b, i")).isEmpty();
  }

  @Test
  void thousandRanksAreGroupedAndTheSlowNodeIsNamed() throws IOException {
    open("merge", runs(1024, "solve", "PAPI_LD_INS"));
    assertThat(Files.size(page())).isLessThan(5_000_000);
    assertThat(browser.texts("#timeline > .plot text")).contains("1–24");
    assertThat(browser.texts("#nodes tbody tr").get(0)).contains("node3", "slow");
    browser.mouse().moveToElement(browser.find("#timeline > .plot svg")).click().perform();
    assertThat(browser.texts("#timeline > .plot text")).doesNotContain("1–24");
    browser.find("#places .link").click();
    assertThat(browser.texts("#burst").get(0)).contains("checkpoint", "PAPI_SR_INS");
  }

  @Test
  void runsWithNoSharedCounterAreNotVouchedFor() {
    open("merge", Cli.traces("lulesh"), "--anchor", "none");
    assertThat(browser.texts("h1").get(0)).startsWith("Unknown: ");
    assertThat(browser.texts("#warnings li")).anyMatch(text -> text.contains("PAPI_TOT_INS"));
  }

  @ParameterizedTest
  @CsvSource({"100, Yes, GOOD", "90, Mostly, FAIR", "60, In part, FAIR", "40, No, POOR"})
  void eachVerdictHasItsWordsAndColour(int steps, String answer, String level) {
    open("merge", steps("a", 100, 1), steps("b", steps, 1));
    assertThat(browser.texts("#verdict." + level + " h1").get(0))
        .startsWith(answer + ": ")
        .contains(steps + ".0 %");
  }

  @Test
  void aRunThatDoesOtherWorkIsNotTrusted() {
    open("merge", steps("a", 100, 1), steps("b", 100, 7));
    assertThat(browser.texts("#verdict.POOR h1").get(0)).contains("does other work");
  }

  @Test
  void oneTraceIsEnough() {
    open("merge", Cli.traces("lts").get(0));
    assertThat(browser.texts("h1").get(0)).startsWith("Yes: this is one run");
    assertThat(browser.texts("#regions tbody tr")).isNotEmpty();
    browser.find("#detail .plot").sendKeys("n");
    assertThat(browser.texts("#burst th")).containsExactly("", "Base");
    assertThat(browser.texts("#burst").get(0)).contains("PAPI_LD_INS");
  }

  @Test
  void oneMergedTraceKeepsItsVerdict() {
    Path merged = folder.resolve("merged.prv");
    open("merge", Cli.traces("lts"), "-o", merged);
    List<String> verdict = browser.texts("h1");
    open("merge", merged, "--force");
    assertThat(browser.texts("h1")).isEqualTo(verdict);
  }

  @Test
  void noColumnIsOutOfViewAt700PixelsWithAllMetrics() {
    open("merge", Cli.traces("lts"), "--estimate", "--intervals");
    browser.resize(700, 2000);
    browser.find("#places .link").click();
    browser.find("#regions input").click();

    assertThat(browser.evaluate("innerWidth")).isEqualTo(700L);
    assertThat(browser.evaluate(CUT_OFF)).isEqualTo(List.of());
    List<String> rows = browser.texts("#regions tbody tr:nth-child(-n+2)");
    assertThat(rows.get(0)).contains("from", "to");
    assertThat(rows.get(1)).contains("Loads per store", "Bytes read from memory");
  }

  @Test
  void severalAnchorsLeaveRoomForEveryStatus() {
    open("merge", gromacs("gromacs/run1", "gromacs/run2"));

    assertThat(browser.texts("#runs td .anchor")).hasSizeGreaterThan(3);
    assertThat(browser.texts("#runs th")).contains("differs", "unmatched");
    for (int width : new int[] {700, 1010, 1280, 1920}) {
      browser.resize(width, 2000);
      assertThat(browser.evaluate(CUT_OFF)).as("at %d px", width).isEqualTo(List.of());
    }
  }

  @Test
  void estimatesAreJudgedByTheirErrorAndDoNotHideWhatDiffers() {
    open("merge", gromacs("programs/gromacs/ins_mix", "programs/gromacs/ops"), "--estimate");

    String error = browser.texts("#errors td").get(2);
    assertThat(browser.texts("#verdict.FAIR h1").get(0))
        .contains("is estimated, with an expected error of " + error)
        .doesNotContain("weakest");
    assertThat(browser.texts("#runs td.estimated").get(1)).contains("differs, replaced");
    assertThat(browser.texts("#timeline .views button")).isEmpty();

    browser.find("#places .link").click();
    assertThat(browser.texts("#burst tbody tr:first-child td"))
        .satisfiesExactly(
            title -> assertThat(title).isEqualTo("Status"),
            base -> assertThat(base).isEmpty(),
            measured -> assertThat(measured).startsWith("differs"),
            merged -> assertThat(merged).isEqualTo("estimated for run 2"));
  }

  @Test
  void wordsEvidenceAndColumnsAreExplainedWithoutAPointer() {
    open("merge", Cli.traces("lts"));
    browser.find("#words summary").sendKeys(Keys.ENTER);

    String evidence = browser.texts("#runs td.shares").get(1);
    String stage = evidence.replaceFirst("(?s)^(evidence: \\w+).*", "$1");
    assertThat(browser.texts("#words dt")).contains("head", "anchor", stage);
    assertThat(browser.texts("#counters caption").get(0)).contains("Pearson's r");
    assertThat(browser.texts("#regions caption").get(0)).contains("Instructions per cycle");
    assertThat(browser.texts("[title]")).isEmpty();
  }

  @Test
  void pastItsResolutionTheTimelineSaysThatItShowsAverages() {
    open("merge", runs(130, "solve", "PAPI_LD_INS"));
    assertThat(browser.find("#timeline .coarse").isDisplayed()).isFalse();

    browser.find("#timeline > .plot").sendKeys("++++++++");
    browser.mouse().moveToElement(browser.find("#timeline > .plot svg")).perform();

    assertThat(browser.texts("#timeline .coarse").get(0)).contains("only averages over");
    assertThat(browser.texts("#tooltip").get(0)).contains("on average over");
  }

  @Test
  void earlierMergeKeepsItsRunsAndStatuses() {
    Path first = folder.resolve("first.prv");
    List<Path> traces = Cli.traces("lts");
    Cli.run("merge", traces.subList(0, 2), "-o", first, "--scale").succeeds();
    open("merge", first, traces.get(2));
    assertThat(browser.texts("#runs tbody tr")).hasSize(3);
    assertThat(browser.texts("#runs tbody tr").get(1)).contains("merged earlier");
    assertThat(number(browser.texts("#runs td.estimated").get(1))).isPositive();
  }

  @Test
  void oneFilledRunHasAPageToo() {
    open("merge", ProjectFiles.reference("traces/modes/rotating.prv.gz"), "--estimate");
    String worst =
        Collections.max(
            browser.texts("#errors td:nth-child(3)").stream()
                .filter(text -> text.endsWith("%"))
                .toList(),
            Comparator.comparingDouble(InBrowser::number));
    assertThat(browser.texts("h1").get(0))
        .startsWith("As an estimate: ")
        .contains("up to " + worst);
    assertThat(browser.texts("#verdict .advice").get(0)).contains("Do not rely on", "PAPI_L3_TCM");
  }

  private static List<Path> gromacs(String... names) {
    return Stream.of(names).map(name -> ProjectFiles.testdata(name + ".prv.gz")).toList();
  }

  /** One rank whose steps take the same time, each at a site of its own. */
  private Path steps(String name, int steps, int work) {
    TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", "counter_" + name);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (int step = 0; step < steps; step++) {
      rank.compute(1000L * work, work * (1_000_000 + 50_000L * step), 7)
          .call("MPI_Barrier", "step" + step);
    }
    return trace.write(folder.resolve(name + ".prv"));
  }

  /** Two runs of 16 ranks a node. In the base, node3 is slow and one step has a checkpoint. */
  private List<Path> runs(int ranks, String caller, String counter) {
    List<Path> traces = new ArrayList<>();
    for (boolean base : new boolean[] {true, false}) {
      TraceBuilder trace = new TraceBuilder("PAPI_TOT_INS", base ? "PAPI_SR_INS" : counter);
      for (int task = 1; task <= ranks; task++) {
        int node = (task + 15) / 16;
        RankBuilder rank = trace.rank(task).node("node" + node).call("MPI_Init");
        for (int step = 0; step < 60; step++) {
          long durationNs = (base && node == 3 ? 150_000 : 100_000) + 37 * (task % 23);
          rank.compute(durationNs, 1_000_000 + 9000 * step, 500).call("MPI_Barrier", caller);
          if (base && step == 30) {
            rank.compute(90_000, 5000, 5).call("MPI_Comm_dup", "checkpoint");
          }
        }
      }
      traces.add(trace.write(folder.resolve(base ? "a.prv" : "b.prv")));
    }
    return traces;
  }

  private static double timePercent(JsonObject share) {
    return share.get("time_percent").getAsDouble();
  }
}
