package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

class ExtraeTemplateTest {
  private static final Path FILE = Path.of("extrae.xml");
  private static final Plan PLAN = new Planner().counters(List.of("A", "B:C=1")).perRun(2).plan();
  private static final String TEMPLATE =
      """
      <?xml version='1.0' encoding='ISO-8859-1'?>
      <!-- for José -->
      <trace enabled="yes" home="/opt/a&amp;b">
        <mpi enabled="yes"><counters enabled="no"/></mpi>
        <counters enabled="no">
          <cpu enabled="yes" starting-set-distribution="cyclic" topdown="1">
            <set enabled="yes" domain="all" changeat-globalops="5">X,Y<!-- old --></set>
            <set enabled="yes">Z<sampling enabled="yes" period="9">Z</sampling></set>
          </cpu>
        </counters>
        <storage enabled="no">
          <final-directory enabled="yes">/nowhere</final-directory>
        </storage>
        <merge enabled="no" max-memory="99">old.prv</merge>
      </trace>
      """;

  @Test
  void onlyWhatTheRunNeedsChanges() {
    String xml = PLAN.config(2, ExtraeTemplate.parse("\uFEFF\n" + TEMPLATE, FILE));

    assertRecordsTheSecondSet(xml);
    assertThat(xml).contains("<!-- for José -->", "<!-- old -->").doesNotContain("topdown");
    assertThat(at(xml, "/trace/@home")).isEqualTo("/opt/a&b");
    assertThat(at(xml, "/trace/mpi/counters/@enabled")).isEqualTo("yes");
    assertThat(at(xml, "//set/@domain")).isEqualTo("all");
    assertThat(at(xml, "//final-directory/@enabled")).isEqualTo("no");
    assertThat(at(xml, "//merge/@max-memory")).isEqualTo("99");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpi", "openmp", "pthread", "gaspi"})
  void everyTracedRuntimeReadsTheCounters(String runtime) {
    String template =
        "<trace><%1$s enabled='yes'><counters enabled='no'/></%1$s></trace>".formatted(runtime);

    String xml = PLAN.config(1, ExtraeTemplate.parse(template, FILE));

    assertThat(at(xml, "/trace/" + runtime + "/counters/@enabled")).isEqualTo("yes");
  }

  @Test
  void storageThatWasOnStaysOn() {
    String template = TEMPLATE.replace("<storage enabled=\"no\"", "<storage enabled=\"YES\"");

    assertThat(
            at(PLAN.config(1, ExtraeTemplate.parse(template, FILE)), "//final-directory/@enabled"))
        .isEqualTo("yes");
  }

  @Test
  void missingSectionsAreMade() {
    assertRecordsTheSecondSet(PLAN.config(2, ExtraeTemplate.parse("<trace/>", FILE)));
    assertRecordsTheSecondSet(PLAN.config(2, ExtraeTemplate.standard()));
  }

  @Test
  void aTemplateWithoutCallersIsWarnedOf() {
    assertThat(ExtraeTemplate.parse(TEMPLATE, FILE).warnings())
        .singleElement()
        .asString()
        .contains("no MPI callers");
    assertThat(ExtraeTemplate.standard().warnings()).isEmpty();
  }

  @Test
  void anEntityCannotReadAnotherFile(@TempDir Path folder) throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "text");
    String xml = "<!DOCTYPE trace [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><trace>&e;</trace>";

    assertThatThrownBy(() -> ExtraeTemplate.parse(xml, FILE))
        .hasMessageStartingWith("extrae.xml:1: a DOCTYPE is not allowed");
  }

  @Test
  void aFaultNamesItsLine() {
    assertThatThrownBy(() -> ExtraeTemplate.parse("\n<trace>\n<mpi>\n</trace>", FILE))
        .hasMessageStartingWith("extrae.xml:4: this is not XML");
    assertThatThrownBy(() -> ExtraeTemplate.parse("<html/>", FILE))
        .hasMessageContaining("<html>, not <trace>");
  }

  @Test
  void realTemplatesKeepTheirComments() throws IOException {
    try (Stream<Path> files = Files.list(ProjectFiles.reference("samples/extrae-xml"))) {
      for (Path file : files.toList()) {
        String text = Files.readString(file);
        String xml = PLAN.config(2, ExtraeTemplate.parse(text, file));

        assertRecordsTheSecondSet(xml);
        assertThat(at(xml, "count(//comment())")).isEqualTo(at(text, "count(//comment())"));
      }
    }
  }

  private static void assertRecordsTheSecondSet(String xml) {
    String cpu = "/trace/counters[@enabled='yes']/cpu[@enabled='yes']";
    assertThat(at(xml, "count(" + cpu + "/set)")).isEqualTo("1");
    assertThat(at(xml, cpu + "/set[@enabled='yes']")).isEqualTo("PAPI_TOT_INS,B:C=1");
    assertThat(at(xml, cpu + "/@starting-set-distribution")).isEqualTo("1");
    assertThat(at(xml, "/trace/merge[@enabled='yes']")).isEqualTo("run2.prv");
    assertThat(at(xml, "/trace/storage[@enabled='yes']/trace-prefix")).isEqualTo("run2");
  }

  private static String at(String xml, String path) {
    try {
      return XPathFactory.newInstance()
          .newXPath()
          .evaluate(path, new InputSource(new StringReader(xml)));
    } catch (XPathExpressionException e) {
      throw new AssertionError(e);
    }
  }
}
