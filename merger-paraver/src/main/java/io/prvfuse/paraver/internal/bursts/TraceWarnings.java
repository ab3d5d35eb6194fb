package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.internal.labels.CounterCatalog;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.tape.TapeCounts;
import io.prvfuse.paraver.internal.tape.Trait;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Says what is odd about a scanned trace. */
final class TraceWarnings {
  private static final int MOST_RANGES = 8;

  private final ScanResult scan;
  private final CounterCatalog catalog;
  private final List<String> warnings = new ArrayList<>();

  /** The program's threads that have any work, and what the scan counted on each. */
  private final List<ThreadId> threads = new ArrayList<>();

  private final List<TapeCounts> counts = new ArrayList<>();

  private TraceWarnings(ScanResult scan, CounterCatalog catalog, List<ThreadId> program) {
    this.scan = scan;
    this.catalog = catalog;
    for (ThreadId thread : program) {
      TapeCounts counted = Objects.requireNonNull(scan.tapes[scan.header.indexOf(thread)]).counts;
      if (counted.running > 0 || Trait.CALLS.isIn(counted.traits)) {
        threads.add(thread);
        counts.add(counted);
      }
    }
  }

  static List<String> of(ScanResult scan, CounterCatalog catalog, List<ThreadId> program) {
    TraceWarnings found = new TraceWarnings(scan, catalog, program);
    if (scan.cutOff) {
      found.add("%s is cut off; only the first %,d lines are used.", scan.files.prv(), scan.lines);
    }
    found.checkLabels();
    found.checkRecords();
    found.checkCoverage();
    return found.warnings;
  }

  private void checkLabels() {
    if (scan.labels.types().isEmpty()) {
      add(
          "%s is missing or has no labels. PAPI presets and MPI calls are known by number; callers are not.",
          scan.files.pcf());
    }
    if (!catalog.unnamed().isEmpty()) {
      add(
          "%s: the counters of type %s have no label, and go by their number.",
          scan.files.prv(),
          catalog.unnamed().stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
  }

  private void checkRecords() {
    if (scan.garbageValues > 0) {
      add(
          "%s:%d: a counter value is impossibly large or negative, and counts as missing (at least %d in all).",
          scan.files.prv(), scan.firstGarbageLine, scan.garbageValues);
    }
    if (scan.recordsBeforeZero > 0) {
      add(
          "%s: records with a negative time are skipped, as in Paraver (%d in all).",
          scan.files.prv(), scan.recordsBeforeZero);
    }
    if (threads.isEmpty()) {
      add("%s has no MPI calls and no Running states, so it has no bursts.", scan.files.prv());
    }
  }

  /** Extrae can give each rank another counter set, and goes on where PAPI rejects a counter. */
  private void checkCoverage() {
    List<LongList> sets = scan.shapes.counterSets();
    List<BitSet> readers = catalog.counters().stream().map(counter -> new BitSet()).toList();
    for (int thread = 0; thread < threads.size(); thread++) {
      for (int set : counts.get(thread).counterSets.stream().toArray()) {
        for (long type : sets.get(set)) {
          if (catalog.hasType(type)) {
            readers.get(catalog.indexOf(type)).set(thread);
          }
        }
      }
    }
    Map<BitSet, List<String>> byReaders = new LinkedHashMap<>();
    for (int counter = 0; counter < readers.size(); counter++) {
      BitSet having = readers.get(counter);
      if (!having.isEmpty() && having.cardinality() < threads.size()) {
        byReaders
            .computeIfAbsent(having, first -> new ArrayList<>())
            .add(catalog.counters().get(counter).name());
      }
    }
    byReaders.forEach(
        (having, names) ->
            add(
                "%s has %s only on %s%s. Elsewhere the values are missing.",
                scan.files.prv(), String.join(", ", names), where(having), shareOfTime(having)));
  }

  private String shareOfTime(BitSet having) {
    double all = counts.stream().mapToDouble(counted -> (double) counted.runningTime).sum();
    double covered =
        having.stream().mapToDouble(thread -> (double) counts.get(thread).runningTime).sum();
    return all > 0
        ? String.format(
            Locale.ROOT,
            ", which covers %.0f %% of the Running time",
            Math.min(99, 100 * covered / all))
        : "";
  }

  /** Such as "ranks 1-4, 9", with the number of threads if the ranks do not tell it all. */
  private String where(BitSet having) {
    BitSet ranks = new BitSet();
    having.stream().forEach(thread -> ranks.set(threads.get(thread).task()));
    List<String> ranges = new ArrayList<>();
    for (int first = ranks.nextSetBit(0);
        first >= 0;
        first = ranks.nextSetBit(ranks.nextClearBit(first))) {
      int last = ranks.nextClearBit(first) - 1;
      ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
    }
    String list =
        (ranks.cardinality() == 1 ? "rank " : "ranks ")
            + String.join(", ", ranges.subList(0, Math.min(ranges.size(), MOST_RANGES)))
            + (ranges.size() > MOST_RANGES
                ? " and others (" + ranks.cardinality() + " in all)"
                : "");
    long ofRanks = threads.stream().filter(thread -> ranks.get(thread.task())).count();
    return ofRanks == having.cardinality()
        ? list
        : having.cardinality() + " of the " + ofRanks + " threads of " + list;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more jar.
  private void add(String format, Object... values) {
    warnings.add(String.format(Locale.ROOT, format, values));
  }
}
