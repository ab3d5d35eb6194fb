package io.prvfuse.paraver.internal.labels;

import java.util.List;

/** The names that a .row gives to nodes and threads. */
public final class RowNames {
  private final List<String> lines;
  private final List<String> nodes;
  private final List<String> threads;

  public RowNames(List<String> lines) {
    this.lines = lines;
    nodes = level("NODE");
    threads = level("THREAD");
  }

  /** The file's lines. */
  public List<String> lines() {
    return lines;
  }

  /** The name of a node, which is numbered from 1; its number if it has no name. */
  public String node(int node) {
    return node >= 1 && node <= nodes.size() ? nodes.get(node - 1) : Integer.toString(node);
  }

  /** The name of the thread with an index into the header's threads, or empty. */
  public String thread(int index) {
    return index < threads.size() ? threads.get(index) : "";
  }

  private List<String> level(String name) {
    return lines.stream()
        .map(String::strip)
        .dropWhile(
            line -> !line.startsWith("LEVEL") || !line.matches("LEVEL\\s+" + name + "\\s+SIZE.*"))
        .skip(1)
        .takeWhile(line -> !line.isEmpty() && !line.startsWith("LEVEL "))
        .toList();
  }
}
