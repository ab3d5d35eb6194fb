package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For a merge: each run's status and pair, which counters are estimates, and who gave them. */
public final class TrustColumns implements ColumnGroup {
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
  public BurstExtras.Filler filler(ThreadRows rows) {
    List<BurstExtras.Filler> fillers = new ArrayList<>();
    BurstTable bursts = rows.bursts();
    for (int number : statusRuns) {
      fillers.add((burst, part, sink) -> sink.text(bursts.status(number, burst, part).label()));
      if (pairedRuns.contains(number)) {
        fillers.add(new PairCells(((FusedBursts) bursts).pairing(number)));
      }
    }
    if (withEstimates) {
      fillers.add(estimatesCell(bursts));
    }
    if (contested.length > 0) {
      fillers.add(originsCell(bursts));
    }
    BurstExtras.Filler[] cells = fillers.toArray(BurstExtras.Filler[]::new);
    return (span, part, sink) -> {
      for (BurstExtras.Filler cell : cells) {
        cell.write(rows.burst(span), rows.part(span, part), sink);
      }
    };
  }

  /** Lists the counters of a row that are estimates. */
  private BurstExtras.Filler estimatesCell(BurstTable bursts) {
    return listCell(
        IntStream.range(0, run.counters().size()).toArray(),
        (counter, burst, part) -> bursts.isEstimate(counter, burst, part) ? 1 : 0,
        (name, flag) -> name);
  }

  /** Lists the counters that several runs recorded as {@code NAME@N}, unless the base gave them. */
  private BurstExtras.Filler originsCell(BurstTable bursts) {
    int base = run.provenance().orElseThrow().baseRun();
    return listCell(
        contested,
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
  private BurstExtras.Filler listCell(
      int[] counters, CounterNote note, BiFunction<String, Integer, String> spelling) {
    IntArrayList notes = IntArrayList.wrap(new int[counters.length]);
    Map<IntArrayList, String> lists = new HashMap<>();
    return (burst, part, sink) -> {
      for (int i = 0; i < counters.length; i++) {
        notes.set(i, note.of(counters[i], burst, part));
      }
      String list = lists.get(notes);
      if (list == null) {
        list =
            IntStream.range(0, counters.length)
                .filter(i -> notes.getInt(i) != 0)
                .mapToObj(
                    i -> spelling.apply(run.counters().get(counters[i]).name(), notes.getInt(i)))
                .collect(Collectors.joining(";"));
        lists.put(notes.clone(), list);
      }
      ColumnGroup.writeLabel(list, sink);
    };
  }

  private final class PairCells implements BurstExtras.Filler {
    private final Pairing pairing;
    private @Nullable ThreadId thread;
    private String prefix = "";

    PairCells(Pairing pairing) {
      this.pairing = pairing;
    }

    @Override
    public void write(int burst, Part part, RowSink sink) {
      if (!pairing.isPaired(burst)
          || (part == Part.TAIL
              && !pairing.sourceTable(burst).hasTail(pairing.sourceBurst(burst)))) {
        if (withDuration) {
          sink.missing();
        }
        sink.missing();
        return;
      }
      BurstTable source = pairing.sourceTable(burst);
      int index = pairing.sourceBurst(burst);
      if (withDuration) {
        sink.integer(ThreadRows.durationNs(source, index, part));
      }
      if (!source.thread().equals(thread)) {
        thread = source.thread();
        prefix = thread + ":";
      }
      sink.text(prefix + (index + 1));
    }
  }
}
