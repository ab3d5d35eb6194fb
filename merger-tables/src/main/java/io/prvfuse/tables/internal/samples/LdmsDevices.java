package io.prvfuse.tables.internal.samples;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Sorts the rows of an LDMS file by device. A node with two network cards writes a row for each at
 * every sampling time, and only labels such as the card's name and port tell them apart. Read as
 * one series, their totals would seem to jump up and down.
 */
final class LdmsDevices {
  // The share of the sampling period within which rows count as sampled together.
  private static final double SAME_ROUND = 0.05;

  private final LdmsHeader header;
  private final Map<String, List<Row>> byNode = new LinkedHashMap<>();

  /** One row. Both arrays have an element for each column; a metric's label is empty. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(long timeNs, String[] labels, double[] values) {
    String device(List<Integer> columns) {
      return columns.stream().map(column -> "#" + labels[column]).collect(Collectors.joining());
    }
  }

  LdmsDevices(LdmsHeader header) {
    this.header = header;
  }

  void add(String node, Row row) {
    byNode.computeIfAbsent(node, name -> new ArrayList<>()).add(row);
  }

  /** Hands over each metric, as {@code NAME#DEVICE} if some node has several devices. */
  void addTo(FileSamples samples, List<Integer> metrics, List<Integer> labels) {
    byNode.values().forEach(rows -> rows.sort(Comparator.comparingLong(Row::timeNs)));
    metrics.stream()
        .collect(Collectors.groupingBy(header::list, LinkedHashMap::new, Collectors.toList()))
        .forEach((list, columns) -> addSeries(samples, columns, deviceColumns(list, labels)));
  }

  private void addSeries(FileSamples samples, List<Integer> metrics, List<Integer> deviceColumns) {
    byNode.forEach(
        (node, rows) -> {
          long[] timesNs = timesOfRounds(rows, deviceColumns);
          for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            String device = row.device(deviceColumns);
            for (int column : metrics) {
              samples.add(header.name(column) + device, node, timesNs[at], row.values()[column]);
            }
          }
        });
  }

  /**
   * A sampler reads a node's devices one just after the other. Rows of one such round get the time
   * of its first, so that all devices cover the same bursts.
   */
  private static long[] timesOfRounds(List<Row> rows, List<Integer> deviceColumns) {
    long[] timesNs = rows.stream().mapToLong(Row::timeNs).toArray();
    double rounds = (double) rows.size() / (double) devices(rows, deviceColumns);
    double closeNs = SAME_ROUND * (double) (timesNs[timesNs.length - 1] - timesNs[0]) / rounds;
    Set<String> inRound = new HashSet<>();
    for (int at = 0; at < timesNs.length; at++) {
      String device = rows.get(at).device(deviceColumns);
      if (at > 0
          && !inRound.contains(device)
          && (double) (timesNs[at] - timesNs[at - 1]) < closeNs) {
        timesNs[at] = timesNs[at - 1];
      } else {
        inRound.clear();
      }
      inRound.add(device);
    }
    return timesNs;
  }

  /** The labels that tell apart the devices of a list's metrics, or of the metrics in no list. */
  private List<Integer> deviceColumns(String list, List<Integer> labels) {
    List<Integer> candidates =
        labels.stream()
            .filter(column -> header.list(column).isEmpty() || header.list(column).equals(list))
            .toList();
    List<Integer> chosen = new ArrayList<>();
    for (int column : candidates) {
      if (!header.isListIndex(column)) {
        addIfItSplits(chosen, column);
      }
    }
    // An entry's index shifts when another entry goes, so it serves only if the entry has no name.
    if (chosen.stream().allMatch(column -> header.list(column).isEmpty())) {
      candidates.stream()
          .filter(header::isListIndex)
          .forEach(index -> addIfItSplits(chosen, index));
    }
    return byNode.values().stream().anyMatch(rows -> takeTurns(rows, chosen)) ? chosen : List.of();
  }

  private void addIfItSplits(List<Integer> chosen, int column) {
    List<Integer> more = new ArrayList<>(chosen);
    more.add(column);
    // A label that is new in nearly every row, such as a date in words, names no device.
    if (byNode.values().stream()
        .anyMatch(
            rows -> {
              long devices = devices(rows, more);
              return devices > devices(rows, chosen) && 3 * devices <= 2L * rows.size();
            })) {
      chosen.add(column);
    }
  }

  private static long devices(List<Row> rows, List<Integer> columns) {
    return rows.stream().map(row -> row.device(columns)).distinct().count();
  }

  /** Devices alternate at every sampling time. A label such as a job's name changes rarely. */
  private static boolean takeTurns(List<Row> rows, List<Integer> columns) {
    long changes =
        IntStream.range(1, rows.size())
            .filter(at -> !rows.get(at).device(columns).equals(rows.get(at - 1).device(columns)))
            .count();
    return changes >= Math.max(2, rows.stream().mapToLong(Row::timeNs).distinct().count() / 2);
  }
}
