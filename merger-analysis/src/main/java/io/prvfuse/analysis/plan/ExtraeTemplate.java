package io.prvfuse.analysis.plan;

import io.prvfuse.analysis.internal.plan.XmlDocument;
import io.prvfuse.api.PrvfuseException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * An extrae.xml from which each run's is made. Only the counter set, the reads at the calls of each
 * parallel runtime and the names of the outputs change; all else stays, comments too.
 */
public final class ExtraeTemplate {
  private static final String ENABLED = "enabled";
  private static final String STANDARD =
      """
      <trace enabled="yes" home="$EXTRAE_HOME$" initial-mode="detail" type="paraver">
        <mpi enabled="yes">
          <counters enabled="yes"/>
        </mpi>
        <openmp enabled="yes">
          <locks enabled="no"/>
          <counters enabled="yes"/>
        </openmp>
        <pthread enabled="yes">
          <locks enabled="no"/>
          <counters enabled="yes"/>
        </pthread>
        <!-- Callers tell code regions apart, and help to match bursts. -->
        <callers enabled="yes">
          <mpi enabled="yes">1-3</mpi>
        </callers>
        <counters enabled="yes"/>
        <storage enabled="yes"/>
        <buffer enabled="yes">
          <size enabled="yes">1000000</size>
          <circular enabled="no"/>
        </buffer>
        <merge enabled="yes" synchronization="default" joint-states="yes" keep-mpits="yes"/>
      </trace>
      """;

  private final String text;
  private final Path file;

  private ExtraeTemplate(String text, Path file) {
    this.text = text;
    this.file = file;
  }

  /** Traces MPI, OpenMP and pthreads in detail, with three levels of callers. */
  public static ExtraeTemplate standard() {
    return new ExtraeTemplate(STANDARD, Path.of("extrae.xml"));
  }

  /**
   * Reads a user's extrae.xml.
   *
   * @param file where the text came from, for error messages
   */
  public static ExtraeTemplate parse(String text, Path file) {
    String root = XmlDocument.parse(text, file).getDocumentElement().getTagName();
    if (!root.equalsIgnoreCase("trace")) {
      throw new PrvfuseException(
          file, "this XML begins with <" + root + ">, not <trace>.", "Give an extrae.xml.");
    }
    return new ExtraeTemplate(text, file);
  }

  /** What in the template will make the merge poorer, in sentences for the user. */
  public List<String> warnings() {
    Element trace = XmlDocument.parse(text, file).getDocumentElement();
    List<String> warnings = new ArrayList<>();
    boolean mpi = enabled(trace, "mpi").findAny().isPresent();
    if (mpi && enabled(trace, "callers").flatMap(e -> enabled(e, "mpi")).findAny().isEmpty()) {
      warnings.add("The template records no MPI callers, which tell code regions apart.");
    }
    if (enabled(trace, "buffer").flatMap(e -> enabled(e, "circular")).findAny().isPresent()) {
      warnings.add("The template's circular buffer may keep another part of each run.");
    }
    if (trace.getAttribute("type").equalsIgnoreCase("dimemas")) {
      warnings.add("The template asks for Dimemas traces; the runs write Paraver traces instead.");
    }
    return warnings;
  }

  /** Where Extrae leaves a run's .mpits file, as the template spells it. */
  String intermediateFolder() {
    Element trace = XmlDocument.parse(text, file).getDocumentElement();
    return Stream.of("final-directory", "temporal-directory")
        .flatMap(
            tag -> enabled(trace, "storage").limit(1).flatMap(storage -> enabled(storage, tag)))
        .map(folder -> folder.getTextContent().strip())
        .filter(folder -> !folder.isEmpty())
        .findFirst()
        .orElse(".");
  }

  String configure(List<String> counters, String stem) {
    Document document = XmlDocument.parse(text, file);
    Element trace = document.getDocumentElement();
    trace.setAttribute(ENABLED, "yes");
    trace.setAttribute("type", "paraver");
    Stream.of("mpi", "openmp", "pthread", "gaspi")
        .flatMap(runtime -> enabled(trace, runtime))
        .forEach(runtime -> enableOne(runtime, "counters"));
    setCounters(enableOne(enableOne(trace, "counters"), "cpu"), counters);
    nameIntermediateFiles(trace, stem);
    XmlDocument.setText(enableOne(trace, "merge"), stem + ".prv");
    return XmlDocument.write(document);
  }

  private static void setCounters(Element cpu, List<String> counters) {
    String domain =
        enabled(cpu, "set").map(set -> set.getAttribute("domain")).findFirst().orElse("user");
    XmlDocument.children(cpu, "set").forEach(XmlDocument::remove);
    // Top-down counters would take the registers that the set needs.
    cpu.removeAttribute("topdown");
    cpu.setAttribute("starting-set-distribution", "1");
    Element set = enableOne(cpu, "set");
    set.setAttribute("domain", domain.isEmpty() ? "user" : domain);
    set.setAttribute("changeat-time", "0");
    set.setTextContent(String.join(",", counters));
  }

  /**
   * The runs share a folder, so each needs a prefix. If the storage section was off, its other
   * settings stay off.
   */
  private static void nameIntermediateFiles(Element trace, String stem) {
    boolean wasOn = enabled(trace, "storage").findAny().isPresent();
    Element storage = enableOne(trace, "storage");
    if (!wasOn) {
      XmlDocument.children(storage).forEach(setting -> setting.setAttribute(ENABLED, "no"));
    }
    XmlDocument.setText(enableOne(storage, "trace-prefix"), stem);
  }

  /** Leaves exactly one child with this tag enabled. */
  private static Element enableOne(Element parent, String tag) {
    List<Element> all = XmlDocument.ensure(parent, tag);
    Element chosen = enabled(parent, tag).findFirst().orElse(all.get(0));
    all.forEach(element -> element.setAttribute(ENABLED, element.equals(chosen) ? "yes" : "no"));
    return chosen;
  }

  private static Stream<Element> enabled(Element parent, String tag) {
    return XmlDocument.children(parent, tag).stream()
        .filter(element -> element.getAttribute(ENABLED).strip().equalsIgnoreCase("yes"));
  }
}
