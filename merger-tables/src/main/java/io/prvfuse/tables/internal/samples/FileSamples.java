package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The readings that one file holds for the trace's nodes, around the time of the trace. */
final class FileSamples {
  // A file may hold days of samples. Only an hour on each side of the trace is kept, which is
  // enough to tell whether a metric is a total.
  private static final long MARGIN_NS = 3_600_000_000_000L;

  private final Path file;
  private final long durationNs;
  private final Map<String, Map<String, NodeReadings>> byMetric = new LinkedHashMap<>();
  private long traceStartNs;
  private long firstNs = Long.MAX_VALUE;
  private long lastNs = Long.MIN_VALUE;

  FileSamples(Path file, long durationNs) {
    this.file = file;
    this.durationNs = durationNs;
  }

  /** Says what the file's clock read when the trace began. */
  void startTraceAt(long fileNs) {
    traceStartNs = fileNs;
  }

  /** Notes that the file has a row at this time of its clock, and tells whether to add it. */
  boolean wants(long fileNs) {
    firstNs = Math.min(firstNs, fileNs);
    lastNs = Math.max(lastNs, fileNs);
    return fileNs - traceStartNs >= -MARGIN_NS && fileNs - traceStartNs <= durationNs + MARGIN_NS;
  }

  void add(String metric, String node, long fileNs, double value) {
    byMetric
        .computeIfAbsent(metric, name -> new LinkedHashMap<>())
        .computeIfAbsent(node, name -> new NodeReadings())
        .add(fileNs - traceStartNs, value);
  }

  boolean missesTrace() {
    return byMetric.isEmpty() || lastNs <= traceStartNs || firstNs >= traceStartNs + durationNs;
  }

  Path file() {
    return file;
  }

  PrvfuseException missFault() {
    return new PrvfuseException(
            file,
            "the samples miss the trace. On the file's clock they run from %s to %s s, and the trace from %s to %s s."
                .formatted(
                    MessageParts.seconds(firstNs),
                    MessageParts.seconds(lastNs),
                    MessageParts.seconds(traceStartNs),
                    MessageParts.seconds(traceStartNs + durationNs)),
            "Give the samples of the base run, and its start on their clock.")
        .mendedBy(Setting.SAMPLES_START);
  }

  /** The sorted readings by metric and node. */
  Map<String, Map<String, NodeReadings>> finish() {
    byMetric.forEach(
        (metric, nodes) -> nodes.forEach((node, readings) -> sort(metric, node, readings)));
    return byMetric;
  }

  private void sort(String metric, String node, NodeReadings readings) {
    if (!readings.sort()) {
      throw new PrvfuseException(
          file,
          metric + " has two values for " + node + " at one time.",
          "Keep one metric set for each producer, with its times unrounded.");
    }
  }
}
