package io.prvfuse.paraver.internal.views;

import io.prvfuse.api.internal.SafeText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A Paraver timeline, with those that it is derived from. It can be written as a .cfg. */
public final class CfgWindow {
  private final String name;
  private final List<CfgWindow> parents;
  private final String function;
  private final List<Long> types;
  private final String compose;
  private final double parameter;

  private CfgWindow(
      String name,
      List<CfgWindow> parents,
      String function,
      List<Long> types,
      String compose,
      double parameter) {
    this.name = name;
    this.parents = parents;
    this.function = function;
    this.types = types;
    this.compose = compose;
    this.parameter = parameter;
  }

  /** One of Paraver's thread functions, on the events of some types. */
  public static CfgWindow of(String name, String function, List<Long> types) {
    return new CfgWindow(name, List.of(), function, types, "", 0);
  }

  /** This window and another under one of Paraver's operations. */
  public CfgWindow with(String operation, CfgWindow other) {
    return new CfgWindow(operation, List.of(this, other), operation, List.of(), "", 0);
  }

  /** A copy whose values pass through a compose function, in place of any earlier one. */
  CfgWindow composed(String composeFunction, double value) {
    return new CfgWindow(name, parents, function, types, composeFunction, value);
  }

  /**
   * The .cfg that opens this window.
   *
   * @param display more lines for it, such as its colours
   */
  public String cfg(String title, List<String> description, List<String> display) {
    List<String> windows = new ArrayList<>();
    addTo(windows, title, true);
    return "#ParaverCFG\nConfigFile.Version: 3.4\nConfigFile.NumWindows: "
        + windows.size()
        + "\nConfigFile.BeginDescription\n"
        // The bullet keeps a user's sentence from passing for a keyword.
        + description.stream()
            .map(line -> "- " + oneLine(line) + "\n")
            .collect(Collectors.joining())
        + "ConfigFile.EndDescription\n"
        + String.join("", windows)
        + String.join("\n", display)
        + "\n";
  }

  /**
   * Paraver cannot derive two windows from the same parent, so each use of a window is a new copy.
   */
  private void addTo(List<String> windows, String title, boolean open) {
    StringBuilder identifiers = new StringBuilder();
    for (CfgWindow parent : parents) {
      parent.addTo(windows, parent.name, false);
      identifiers.append(' ').append(windows.size());
    }
    List<String> lines = new ArrayList<>();
    lines.add("name " + oneLine(title));
    lines.add(parents.isEmpty() ? "type single" : "type composed");
    lines.add("id " + (windows.size() + 1));
    if (!parents.isEmpty()) {
      lines.addAll(
          List.of("factors 1.0 1.0", "operation " + function, "identifiers" + identifiers));
    }
    lines.addAll(
        List.of(
            "width 900",
            "height 300",
            "comm_lines_enabled false",
            "units Nanoseconds",
            "level thread",
            "scale_relative 1.0",
            "end_time_relative 1.0",
            "object appl { 1, { All } }",
            "begin_time_relative 0.0",
            "open " + open));
    addSemantics(lines);
    windows.add(
        lines.stream()
            .map(line -> "window_" + line + "\n")
            .collect(Collectors.joining("", "\n", "")));
  }

  private void addSemantics(List<String> lines) {
    if (parents.isEmpty()) {
      String filter = types.isEmpty() ? "All" : "=";
      lines.add(
          "selected_functions { 2, { {thread, " + function + "}, {evt_type, " + filter + "} } }");
    }
    if (!compose.isEmpty()) {
      String value = BigDecimal.valueOf(parameter).toPlainString();
      lines.add("compose_functions { 1, { {compose_thread, " + compose + "} } }");
      lines.add("semantic_module compose_thread " + compose + " { 1, { 1 " + value + " } }");
    }
    if (!types.isEmpty()) {
      String numbers = types.stream().map(String::valueOf).collect(Collectors.joining(" "));
      lines.add("filter_module evt_type " + types.size() + " " + numbers);
    }
  }

  private static String oneLine(String text) {
    return SafeText.forTerminal(text);
  }
}
