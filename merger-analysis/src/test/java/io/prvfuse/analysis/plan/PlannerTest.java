package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.MissingMetric;
import io.prvfuse.api.Metric;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
  private static final String INS = "PAPI_TOT_INS";
  private static final String AVAIL =
      """
      Allocated node: n17
      Number Hardware Counters : 3
          Name        Code    Avail Deriv Description (Note)
      PAPI_TOT_INS 0x80000032  Yes   No   Instructions completed
      PAPI_TOT_CYC 0x8000003b  Yes   No   Total cycles
      PAPI_LD_INS  0x80000035  No    No   Load instructions
      PAPI_FP_OPS  0x80000066  Yes   Yes  Floating point operations
      PAPI_L1_DCM  0x80000000  Yes   No   Level 1 data cache misses
      Of 108 possible events, 4 are available, of which 1 is derived.
      """;

  @Property(tries = 60, seed = "1")
  void setsAreAsFewAsCountingAllows(
      @ForAll @IntRange(min = 1, max = 40) int count,
      @ForAll @IntRange(min = 2, max = 8) int perRun) {
    List<String> wanted = names(count);
    Plan plan = new Planner().counters(wanted).perRun(perRun).plan();

    assertThat(plan.sets()).hasSize((int) Math.ceil(count / (perRun - 1.0)));
    assertThat(plan.sets()).allMatch(set -> set.size() <= perRun && set.get(0).equals(INS));
    assertThat(plan.sets().stream().flatMap(List::stream)).containsAll(wanted);
  }

  @Test
  void operandsStayTogetherWhereThatIsFree() {
    // Filling the sets in order would give ABC and DEF, which parts C from D.
    Plan plan = new Planner().metrics(own("A/B", "C/D", "D/E", "F")).perRun(4).plan();

    assertThat(plan.sets())
        .containsExactlyInAnyOrder(List.of(INS, "A", "B", "F"), List.of(INS, "C", "D", "E"));
    assertThat(plan.crossRun()).isEmpty();
  }

  @Test
  void spareRoomTakesACounterTwice() {
    Plan plan = new Planner().metrics(own("A/B", "A/C")).perRun(3).plan();

    assertThat(plan.sets()).containsExactly(List.of(INS, "A", "B"), List.of(INS, "A", "C"));
  }

  @Test
  void noRunIsSpentOnKeepingOperandsTogether() {
    Plan plan = new Planner().metrics(own("A/B", "C/D", "E/F")).perRun(4).plan();

    assertThat(plan.sets()).hasSize(2);
    assertThat(plan.crossRun()).extracting(Metric::name).containsExactly("m2");
  }

  @Test
  void setsAreRepackedSoThatAllShareACounterThatRepeats() {
    // Filled in order, the sets would be full, full and nearly empty.
    List<String> wanted = List.of("A", "B", "C", "D", "E", "F", "PAPI_LD_INS");
    Plan plan = new Planner().counters(wanted).perRun(4).plan();

    assertThat(plan.sets())
        .hasSize(3)
        .allMatch(set -> set.size() <= 4 && set.contains("PAPI_LD_INS"));
    assertThat(plan.sets().stream().flatMap(List::stream)).containsAll(wanted);
    assertThat(plan.notes())
        .singleElement()
        .asString()
        .contains("run 1 shares PAPI_LD_INS with runs 2, 3", "no further run");
  }

  @Test
  void branchesAreSharedIfNoWantedCounterRepeatsAndTheMachineHasThem() {
    Planner planner = new Planner().counters(List.of("A", "B", "C", "D")).perRun(4);

    assertThat(planner.plan().sets()).hasSize(2).allMatch(set -> set.contains("PAPI_BR_INS"));
    assertThat(
            planner
                .checkWith(set -> set.stream().noneMatch(name -> name.matches("PAPI_(?!TOT).*")))
                .plan()
                .sets())
        .containsExactly(List.of(INS, "A", "B", "C"), List.of(INS, "D", "A"));
  }

  @Test
  void aSecondSharedCounterCostsNoRunAndPartsNoOperands() {
    Plan full = new Planner().counters(List.of("A", "B", "C", "PAPI_LD_INS")).perRun(3).plan();
    Plan together = new Planner().metrics(own("A/B/C", "D")).perRun(4).plan();

    assertThat(full.sets())
        .containsExactly(List.of(INS, "A", "B"), List.of(INS, "C", "PAPI_LD_INS"));
    assertThat(full.notes()).isEmpty();
    assertThat(together.sets())
        .containsExactly(List.of(INS, "A", "B", "C"), List.of(INS, "D", "A"));
  }

  @Test
  void aDerivedPresetIsSharedOnlyIfTheHardwareAcceptsIt() {
    Planner planner = new Planner().counters(List.of("PAPI_DP_OPS", "A", "B")).perRun(3);

    assertThat(planner.plan().sets().get(1)).containsExactly(INS, "B", "A");
    assertThat(planner.checkWith(set -> true).plan().sets())
        .allMatch(set -> set.contains("PAPI_DP_OPS"));
  }

  @ParameterizedTest
  @CsvSource({
    "PAPI_TOT_CYK, Did you mean PAPI_TOT_CYC?",
    "papi_l1_dmc, PAPI_L1_DCM",
    "PAPI_TOTINS, Did you mean PAPI_TOT_INS?",
    "PAPI-LD_INS, Did you mean PAPI_LD_INS?",
    "TOT_CYC, Did you mean PAPI_TOT_CYC?",
    "PAPI_EVERYTHING, Spell it as papi_avail does.",
    "ALL, Name each counter"
  })
  void aMisspeltPresetIsRefused(String name, String advice) {
    assertThatThrownBy(() -> new Planner().counters(List.of(name)).plan())
        .hasMessageContaining(advice);
    assertThatThrownBy(() -> new Planner().counters(List.of("A")).anchor(name).plan())
        .hasMessageContaining(advice);
  }

  @Test
  void aPresetThatOnlyTheMachineKnowsIsAccepted() {
    Planner planner =
        planner(AVAIL.replace("PAPI_L1_DCM", "PAPI_L4_DCM")).counters(List.of("PAPI_L4_DCM"));

    assertThat(planner.plan().sets()).containsExactly(List.of(INS, "PAPI_L4_DCM"));
  }

  @Test
  void aMachineWithNoHardwareCountersIsNamed() {
    String none = AVAIL.replace("Counters : 3", "Counters : 0");

    assertThat(planner(none, "ipc").plan().notes())
        .anyMatch(note -> note.contains("0 hardware counters"));
    assertThatThrownBy(() -> planner(none.replace("Yes", "No")))
        .hasMessageContaining("0 hardware counters");
  }

  @Test
  void theRatesRunComesFirst() {
    Plan plan = new Planner().metrics(own("A", "B/seconds")).perRun(2).plan();

    assertThat(plan.sets().get(0)).containsExactly(INS, "B");
  }

  @Test
  void derivedCountersAreRepackedUntilTheyFitTheRegisters() {
    // In this order, first fit needs three sets of 6 registers; 2+4 twice needs two.
    Map<String, Integer> registers = Map.of(INS, 0, "A", 2, "B", 2, "C", 4, "D", 4);
    Predicate<List<String>> fits =
        set -> set.stream().mapToInt(name -> registers.getOrDefault(name, 1)).sum() <= 6;
    Plan plan = new Planner().counters(List.of("A", "B", "C", "D")).checkWith(fits).plan();

    assertThat(plan.sets()).hasSize(2).allMatch(fits);
    assertThat(plan.isChecked()).isTrue();
    assertThat(plan.notes()).isEmpty();
  }

  @Test
  void aSearchThatIsCutShortSaysSo() {
    AtomicInteger questions = new AtomicInteger();
    Plan plan =
        new Planner()
            .counters(names(24))
            .checkWith(set -> questions.incrementAndGet() > 0 && set.size() <= 5)
            .plan();

    assertThat(plan.sets()).hasSize(6);
    assertThat(questions.get()).isLessThan(900);
    assertThat(plan.notes()).singleElement().asString().contains("cut short");
  }

  @Test
  void theMachinesListChoosesTheFormulaAndTheSetSize() {
    Plan plan = planner(AVAIL, "ipc", "flops", "l2_bytes").plan();

    assertThat(plan.sets())
        .containsExactly(
            List.of(INS, "PAPI_TOT_CYC", "PAPI_FP_OPS"),
            List.of(INS, "PAPI_L1_DCM", "PAPI_TOT_CYC"));
    assertThat(plan.isChecked()).isFalse();
  }

  @Test
  void aMetricThatTheMachineCannotCountIsRefusedOrSkipped() {
    Planner planner = planner(AVAIL, "ipc", "flops_per_load");

    assertThatThrownBy(planner::plan).hasMessageContaining("flops_per_load lacks PAPI_LD_INS");
    assertThat(planner.skipMissing(true).plan().missing())
        .containsExactly(new MissingMetric("flops_per_load", List.of("PAPI_LD_INS")));
  }

  @Test
  void aNativeCounterStandsInOnlyIfTheHardwareVouchesForIt() {
    Planner planner =
        planner(AVAIL)
            .metrics(
                MetricDefinitions.builtIn().withMachine("x86").only(List.of("flops_per_load")));

    assertThatThrownBy(planner::plan).hasMessageContaining("lacks PAPI_LD_INS");
    planner.checkWith(set -> set.stream().noneMatch(name -> name.startsWith("MEM_")));
    assertThat(planner.plan().sets().stream().flatMap(List::stream))
        .contains("LS_DISPATCH:LD_DISPATCH");
  }

  @Test
  void anExcerptDoesNotDenyWhatItOmits() {
    List<String> wanted = List.of("papi_br_ins");
    String excerpt = AVAIL.replace("4 are", "50 are");

    assertThatThrownBy(planner(AVAIL).counters(wanted)::plan)
        .hasMessageContaining("cannot count PAPI_BR_INS");
    assertThat(planner(excerpt).counters(wanted).plan().notes())
        .containsExactly("The output of papi_avail does not tell if the machine has PAPI_BR_INS.");
  }

  @Test
  void inTheShortListNoMeansNotDerived() {
    PapiAvail list =
        PapiAvail.parse(
            """
                Name        Code    Deriv Description (Note)
            PAPI_TOT_INS 0x80000032  No   Instructions completed
            Of 1 available events, 0 are derived.
            """,
            Path.of("a.txt"));

    assertThat(list.confirms(INS)).isTrue();
    assertThat(list.denies("PAPI_TOT_CYC")).isTrue();
  }

  @Test
  void aListFromWindowsOrALabelledLogReadsTheSame() {
    String saved = "\uFEFF" + AVAIL.replaceAll("(?m)^", " 0: ").replace("\n", "\r\n");

    assertThat(planner(saved, "flops", "ipc", "l2_bytes").plan().sets())
        .isEqualTo(planner(AVAIL, "flops", "ipc", "l2_bytes").plan().sets());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "A,B", "$HOME$", "-x", "A B", "<set>"})
  void oddCounterNamesAreRefused(String name) {
    assertThatThrownBy(() -> new Planner().counters(List.of(name)))
        .hasMessageContaining("not a counter's name");
  }

  @ParameterizedTest
  @CsvSource({"ivybridge-5.4.1,30", "skylake-5.7.0,30", "westmere-5.4.1,30", "zen2-5.6.0,10"})
  void realMachinesAllowTheirMetrics(String machine, int metrics) throws IOException {
    String text =
        Files.readString(ProjectFiles.reference("samples/papi-avail/" + machine + ".txt"));
    Plan plan = planner(text).metrics(MetricDefinitions.builtIn()).skipMissing(true).plan();

    assertThat(plan.metrics()).hasSize(metrics);
    assertThat(plan.sets().stream().flatMap(List::stream))
        .allMatch(name -> Pattern.compile(name + " +0x\\w+ +Yes").matcher(text).find());
  }

  private static Planner planner(String avail, String... metrics) {
    return new Planner()
        .available(PapiAvail.parse(avail, Path.of("avail.txt")))
        .metrics(MetricDefinitions.builtIn().only(List.of(metrics)));
  }

  private static List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(i -> "C" + i).toList();
  }

  private static MetricDefinitions own(String... formulas) {
    List<String> names = IntStream.range(0, formulas.length).mapToObj(i -> "m" + i).toList();
    String text =
        IntStream.range(0, formulas.length)
            .mapToObj(i -> "metric m" + i + " = " + formulas[i])
            .collect(Collectors.joining("\n", "prvfuse-metrics 1\n", ""));
    return MetricDefinitions.builtIn().with(text, Path.of("own.metrics")).only(names);
  }
}
