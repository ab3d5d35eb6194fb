package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import io.prvfuse.tables.internal.cells.CellColumn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For a merge: each run's status and pair, which counters are estimates, and who gave them. */
public final class TrustColumns implements ColumnMaker {
  private final Run run;
  private final List<Integer> statusRuns;
  private final List<Integer> pairedRuns;
  private final boolean withDuration;
  private final boolean withEstimates;

  /** The counters that several runs recorded. */
  private final int[] contested;

  public TrustColumns(Run run, boolean withSource, boolean withDuration) {
    this.run = run;
    this.withDuration = withDuration;
    statusRuns = run.provenance().map(Provenance::statusRuns).orElse(List.of());
    pairedRuns = withSource && run instanceof FusedTable fused ? fused.otherRuns() : List.of();
    withEstimates = run instanceof FusedTable fused && fused.mayHoldEstimates();
    contested =
        IntStream.range(0, run.counters().size())
            .filter(counter -> isContested(run, run.counters().get(counter).name()))
            .toArray();
  }

  private static boolean isContested(Run run, String counter) {
    return run.provenance().filter(merge -> merge.runsWith(counter).size() > 1).isPresent();
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (int number : statusRuns) {
      columns.add(Column.text("status@" + number));
      if (pairedRuns.contains(number)) {
        if (withDuration) {
          columns.add(Column.integer("duration_ns@" + number));
        }
        columns.add(Column.text("source@" + number));
      }
    }
    if (withEstimates) {
      columns.add(Column.text("estimated"));
    }
    if (contested.length > 0) {
      columns.add(Column.text("origins"));
    }
    return columns;
  }

  @Override
  public Consumer<RowBatch> on(ThreadRows rows) {
    BurstColumns bursts = rows.bursts();
    Consumer<RowBatch> all = batch -> {};
    for (int number : statusRuns) {
      byte[] heads = ThreadColumns.statuses(bursts, number, Part.HEAD);
      byte[] tails = ThreadColumns.statuses(bursts, number, Part.TAIL);
      all = all.andThen(batch -> addStatuses(heads, tails, batch));
      if (pairedRuns.contains(number)) {
        all = all.andThen(batch -> addPairs(((FusedBursts) bursts).pairing(number), batch));
      }
    }
    if (withEstimates) {
      all = all.andThen(labels(rows, estimatesCell(bursts)));
    }
    return contested.length > 0 ? all.andThen(labels(rows, originsCell(bursts))) : all;
  }

  private static void addStatuses(byte[] heads, byte[] tails, RowBatch batch) {
    long[] codes = new long[batch.size];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = (batch.burstParts[row] == Part.HEAD ? heads : tails)[batch.bursts[row]];
    }
    batch.labels(codes, Status.UNMATCHED.code() + 1, code -> Status.ofCode(code).label());
  }

  /** A column whose label is that of the head or tail in which the row lies. */
  private static Consumer<RowBatch> labels(ThreadRows rows, RowBatch.Label ofBurst) {
    return batch ->
        batch.labels((span, part) -> ofBurst.of(rows.burst(span), rows.part(span, part)));
  }

  /** Lists the counters of a row that are estimates. */
  private RowBatch.Label estimatesCell(BurstColumns bursts) {
    return listCell(
        IntStream.range(0, run.counters().size()).filter(bursts.origins::hasMarks).toArray(),
        (counter, burst, part) -> bursts.isEstimate(counter, burst, part) ? 1 : 0,
        (name, flag) -> name);
  }

  /** Lists the counters that several runs recorded as {@code NAME@N}, unless the base gave them. */
  private RowBatch.Label originsCell(BurstColumns bursts) {
    int base = run.provenance().orElseThrow().baseRun();
    return listCell(
        IntStream.of(contested)
            .filter(
                counter ->
                    bursts.origins.hasMarks(counter)
                        || bursts.origins.providers(counter)[0] != base)
            .toArray(),
        (counter, burst, part) -> {
          int origin = bursts.origin(counter, burst, part);
          return origin == base ? 0 : origin;
        },
        (name, origin) -> name + "@" + origin);
  }

  private interface CounterNote {
    /** A number that says something of a value, or 0 to leave its counter off the list. */
    int of(int counter, int burst, Part part);
  }

  // Few different lists occur, so each is spelt out once.
  private RowBatch.Label listCell(
      int[] counters, CounterNote note, BiFunction<String, Integer, String> spelling) {
    int[] notes = new int[counters.length];
    Map<IntArrayList, String> lists = new HashMap<>();
    Function<IntArrayList, String> spell =
        key ->
            IntStream.range(0, counters.length)
                .filter(i -> notes[i] != 0)
                .mapToObj(i -> spelling.apply(run.counters().get(counters[i]).name(), notes[i]))
                .collect(Collectors.joining(";"));
    String[] last = {""};
    return (burst, part) -> {
      boolean changed = false;
      for (int i = 0; i < counters.length; i++) {
        int said = note.of(counters[i], burst, part);
        changed |= said != notes[i];
        notes[i] = said;
      }
      if (changed) {
        last[0] = lists.computeIfAbsent(new IntArrayList(notes), spell);
      }
      return last[0];
    };
  }

  private void addPairs(Pairing pairing, RowBatch batch) {
    CellColumn durations = withDuration ? batch.next() : null;
    CellColumn sources = batch.next();
    ThreadId thread = null;
    byte[] prefix = {};
    for (int row = 0; row < batch.size; row++) {
      int burst = batch.bursts[row];
      Part part = batch.burstParts[row];
      BurstTable source = pairing.isPaired(burst) ? pairing.sourceTable(burst) : null;
      if (source == null || (part == Part.TAIL && !source.hasTail(pairing.sourceBurst(burst)))) {
        sources.missing.set(row);
        continue;
      }
      int index = pairing.sourceBurst(burst);
      if (durations != null) {
        durations.addInteger(ThreadRows.durationNs(source, index, part));
      }
      if (!source.thread().equals(thread)) {
        thread = source.thread();
        prefix = (thread + ":").getBytes(StandardCharsets.UTF_8);
      }
      sources.addReference(prefix, index + 1);
    }
    if (durations != null) {
      durations.missing.or(sources.missing);
    }
  }
}
