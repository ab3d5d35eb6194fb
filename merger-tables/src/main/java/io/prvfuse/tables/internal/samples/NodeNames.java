package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Setting;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the trace's node for the name that a sampler knows it by. */
public final class NodeNames {
  private final Set<String> nodes = new LinkedHashSet<>();
  private final Map<String, String> stated;
  private final Set<String> used = new HashSet<>();

  public NodeNames(Run run, Map<String, String> stated) {
    run.threads().forEach(thread -> nodes.add(run.node(thread)));
    this.stated = stated;
    for (String node : stated.values()) {
      if (find(node).isEmpty()) {
        throw new PrvfuseException(
                "samples are assigned to the node '" + node + "', but the trace has no such node.",
                "Its nodes are " + MessageParts.some(nodes) + ".")
            .mendedBy(Setting.SAMPLES_NODE);
      }
    }
  }

  Set<String> all() {
    return nodes;
  }

  Optional<String> ofProducer(String producer) {
    return stated(producer).or(() -> find(producer));
  }

  /** A perf file does not name its node, but its own name may. */
  String ofFile(Path file) {
    String name = String.valueOf(file.getFileName());
    Optional<String> given = stated(file.toString()).or(() -> stated(name));
    if (given.isPresent()) {
      return given.get();
    }
    List<String> candidates =
        nodes.stream().filter(node -> nodes.size() == 1 || mentions(name, node)).toList();
    if (candidates.size() != 1) {
      throw new PrvfuseException(
              file,
              "perf does not say which node it ran on, and the trace has "
                  + MessageParts.some(nodes)
                  + ".",
              "Put the node in the file's name, or assign it as " + name + "=NODE.")
          .mendedBy(Setting.SAMPLES_NODE);
    }
    return candidates.get(0);
  }

  public void refuseUnused() {
    for (String name : stated.keySet()) {
      if (!used.contains(name)) {
        throw new PrvfuseException(
                "a node is assigned to '"
                    + name
                    + "', but no LDMS producer or perf file is called so.",
                "Check the spelling; the form is PRODUCER=NODE or FILE=NODE.")
            .mendedBy(Setting.SAMPLES_NODE);
      }
    }
  }

  private Optional<String> stated(String name) {
    used.add(name);
    return Optional.ofNullable(stated.get(name)).flatMap(this::find);
  }

  private Optional<String> find(String name) {
    return nodes.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .or(
            () ->
                nodes.stream().filter(n -> addsDomain(n, name) || addsDomain(name, n)).findFirst());
  }

  private static boolean addsDomain(String full, String host) {
    return full.regionMatches(true, 0, host + ".", 0, host.length() + 1);
  }

  private static boolean mentions(String fileName, String node) {
    String host = Pattern.quote(node.replaceFirst("\\.\\p{Alpha}.*", ""));
    return fileName.matches("(?i)(.*\\P{Alnum})?" + host + "(\\P{Alnum}.*)?");
  }
}
