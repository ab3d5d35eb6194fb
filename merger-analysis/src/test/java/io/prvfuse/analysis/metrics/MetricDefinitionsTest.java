package io.prvfuse.analysis.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.analysis.internal.metrics.MetricCalculator;
import io.prvfuse.api.Metric;
import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricDefinitionsTest {
  private static final Path FILE = Path.of("my.metrics");

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "A + B * 2; 14",
        "(A + B) * 2; 20",
        "A - B - 1; 1",
        "A / B / 2; 0.75",
        "-A + +B; -2",
        "A * -B; -24",
        "MIN(A, B) + max (A, 1e1); 14",
        "A * 5e-1 + .5; 3.5",
        "A * 0 - - -B; -4",
        "\"A\" / B; 1.5",
        "A / (B - 4); NaN",
        "min(1, A / (B - 4)); NaN"
      })
  void formulasAreArithmetic(String formula, double expected) {
    assertThat(value(own("metric m = " + formula), "m", Map.of("A", 6.0, "B", 4.0)))
        .isEqualByComparingTo(expected);
  }

  @Test
  void nativeNamesNeedQuotesOnlyWhereTheyLookLikeSomethingElse() {
    MetricDefinitions own = own("metric m = L1D:REPL.ANY / \"0INST:c=1\" + \"cycles\" + X@2");

    assertThat(metric(own, "m", name -> true).formula().counters())
        .containsExactly("L1D:REPL.ANY", "0INST:c=1", "cycles", "X@2");
  }

  @Test
  void theFirstFormulaThatLacksNothingIsTakenWithItsAssumptions() {
    MetricDefinitions own = own("let t = A\n or B\n assumes b is a\nmetric m = t / C");

    assertThat(metric(own, "m", name -> true).assumptions()).isEmpty();
    assertThat(metric(own, "m", name -> !name.equals("A")).assumptions()).containsExactly("b is a");
    assertThat(own.missing(name -> false)).contains(new MissingMetric("m", List.of("A", "C")));
  }

  @Test
  void aUsersTermReachesTheBuiltInMetrics() {
    MetricDefinitions own = own("let line_bytes = 128\nalso l1_misses = MY_MISSES");

    assertThat(value(own, "l2_bytes", Map.of("MY_MISSES", 3.0))).isEqualTo(384);
    assertThat(metric(own, "l2_bytes", name -> true).assumptions()).isEmpty();
  }

  @Test
  void intelsNativeCountersGiveFlopsAndWidth() {
    MetricDefinitions x86 = MetricDefinitions.builtIn().withMachine("X86");
    Map<String, Double> counts =
        Map.of(
            "FP_ARITH:SCALAR_DOUBLE", 10.0,
            "FP_ARITH:128B_PACKED_DOUBLE", 0.0,
            "FP_ARITH:256B_PACKED_DOUBLE", 5.0,
            "FP_ARITH:512B_PACKED_DOUBLE", 5.0,
            "MEM_INST_RETIRED:ALL_LOADS", 100.0);

    assertThat(value(x86, "flops", counts)).isEqualTo(10 + 20 + 40);
    assertThat(value(x86, "load_bytes", counts)).isEqualTo(100 * (80 + 160 + 320) / 20.0);
  }

  @Test
  void theA64fxHasLongLinesNoL3AndCountsVectorLoads() {
    MetricDefinitions a64fx = MetricDefinitions.builtIn().withMachine("a64fx");
    Map<String, Double> counts =
        Map.of("PAPI_L2_DCM", 3.0, "LD_SPEC", 10.0, "ASE_SVE_LD_SPEC", 4.0);

    assertThat(a64fx.names()).noneMatch(name -> name.startsWith("l3_"));
    assertThat(value(a64fx, "memory_bytes", counts)).isEqualTo(768);
    assertThat(value(a64fx, "load_bytes", counts)).isEqualTo(4 * 64 + 6 * 8);
  }

  @Test
  void textFromAWordProcessorReadsTheSame() {
    String text = "\uFEFF# mine\r\n\r\nPrvfuse-Metrics\t1 \r\nMetric\u00A0m=“A” − B # note\r";

    assertThat(value(MetricDefinitions.builtIn().with(text, FILE), "m", Map.of("A", 5.0, "B", 1.0)))
        .isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "metric m = A * 1,5 | comma",
        "metric m = min(A, 1,5) | comma",
        "metric m = A + | cannot read the formula",
        "metric m = (A | cannot read the formula",
        "metric m = A) | cannot read the formula",
        "metric m = () | cannot read the formula",
        "metric m = | cannot read the formula",
        "metric m = A B | cannot read the formula",
        "metric m = 1 000 | cannot read the formula",
        "metric m = \"A | cannot read the formula",
        "metric m = \"\" | cannot read the formula",
        "metric m = A > B | > is not allowed",
        "metric m = A ^ 2 | ^ is not allowed",
        "metric m = 1 / 0 | undefined",
        "metric m = 1.2.3 | no number",
        "metric m = System.exit(1) | no function System.exit",
        "metric m = instrutions | instrutions is not defined",
        "metric m = m + 1 | circle: m > m",
        "let cycles = ipc | circle: cycles > ipc > cycles",
        "also cycles = ipc | circle",
        "metric ../m = A | cannot be a name",
        "metric task = A | cannot be a name",
        "metric m | = is missing",
        "m = A | cannot begin with",
        "also m = A | not defined yet",
        "or A | no formula before",
        "unless A > B; why | no formula before",
        "prvfuse-metrics 2 | reads version 1"
      })
  void faultsNameTheirLine(String line, String cause) {
    assertThatThrownBy(() -> own(line))
        .isInstanceOf(PrvfuseException.class)
        .hasMessageStartingWith("my.metrics:2: ")
        .hasMessageContaining(cause);
  }

  @Test
  void aFormulaThatExplodesIsRefused() {
    String doubling =
        IntStream.range(1, 60)
            .mapToObj(i -> "let t" + i + " = t" + (i - 1) + " + t" + (i - 1) + "\n")
            .collect(Collectors.joining("", "let t0 = A\n", "metric m = t59"));

    assertThatThrownBy(() -> own(doubling)).hasMessageContaining("over 400 operands");
  }

  @Property(tries = 500, seed = "1")
  void anyTextIsAFormulaOrAClearError(
      @ForAll
          @StringLength(max = 9)
          @Chars({
            'A', '1', '.', 'e', '+', '-', '/', '^', '(', ')', '"', ' ', '!', '[', '\\', '$', 'é'
          })
          String text) {
    try {
      assertThat(own("metric m = " + text.replace('e', 'E')).names()).contains("m");
    } catch (PrvfuseException e) {
      assertThat(e).hasMessageStartingWith("my.metrics:2: cannot read the formula");
    }
  }

  private static MetricDefinitions own(String lines) {
    return MetricDefinitions.builtIn().with("prvfuse-metrics 1\n" + lines, FILE);
  }

  private static Metric metric(MetricDefinitions all, String name, Predicate<String> has) {
    return all.only(List.of(name)).computable(has).get(0);
  }

  private static double value(MetricDefinitions all, String name, Map<String, Double> counts) {
    MetricCalculator calculator =
        new MetricCalculator(List.of(metric(all, name, counts::containsKey)));
    double[][] values = calculator.newValues();
    List<String> counters = calculator.operands().get(0).counters();
    for (int i = 0; i < counters.size(); i++) {
      values[0][i] = counts.get(counters.get(i));
    }
    return calculator.evaluate(0, values);
  }
}
