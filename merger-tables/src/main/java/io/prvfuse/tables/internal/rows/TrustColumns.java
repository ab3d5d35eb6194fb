package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For a merge: each run's status and pair, and which counters are estimates. */
public final class TrustColumns implements ColumnGroup {
  private final Run run;
  private final List<Integer> statusRuns;
  private final List<Integer> pairedRuns;
  private final boolean withDuration;
  private final boolean withEstimates;

  public TrustColumns(Run run, boolean withSource, boolean withDuration) {
    this.run = run;
    this.withDuration = withDuration;
    statusRuns = run.provenance().map(Provenance::statusRuns).orElse(List.of());
    pairedRuns = withSource && run instanceof FusedTable fused ? fused.otherRuns() : List.of();
    withEstimates = run instanceof FusedTable fused && fused.mayHoldEstimates();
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
    return columns;
  }

  @Override
  public BurstExtras.Filler filler(ThreadRows rows) {
    List<BurstExtras.Filler> fillers = new ArrayList<>();
    BurstTable bursts = rows.bursts();
    for (int number : statusRuns) {
      fillers.add(statusCell(bursts, number));
      if (pairedRuns.contains(number)) {
        fillers.add(new PairCells(((FusedBursts) bursts).pairing(number)));
      }
    }
    if (withEstimates) {
      fillers.add(estimatesCell((FusedBursts) bursts));
    }
    BurstExtras.Filler[] cells = fillers.toArray(BurstExtras.Filler[]::new);
    return (span, part, sink) -> {
      for (BurstExtras.Filler cell : cells) {
        cell.write(rows.burst(span), rows.part(span, part), sink);
      }
    };
  }

  private BurstExtras.Filler statusCell(BurstTable bursts, int number) {
    IntFunction<Status> ofTail =
        bursts instanceof FusedBursts fused
            ? burst -> fused.tailStatus(number, burst)
            : tailsOfMergedTrace(bursts, number);
    return (burst, part, sink) ->
        sink.text((part == Part.HEAD ? bursts.status(number, burst) : ofTail.apply(burst)).label());
  }

  /** A merged trace keeps no status for tails, and tails seldom do the same work. */
  private IntFunction<Status> tailsOfMergedTrace(BurstTable bursts, int number) {
    Provenance provenance = run.provenance().orElseThrow();
    if (number == provenance.baseRun()) {
      return burst -> Status.UNCHECKED;
    }
    int[] given =
        IntStream.range(0, run.counters().size())
            .filter(i -> provenance.runsWith(run.counters().get(i).name()).indexOf(number) == 0)
            .toArray();
    return burst ->
        Arrays.stream(given).anyMatch(i -> bursts.count(i, burst, Part.TAIL) != BurstTable.MISSING)
            ? Status.DIFFERS
            : Status.UNMATCHED;
  }

  private BurstExtras.Filler estimatesCell(FusedBursts bursts) {
    List<Counter> counters = run.counters();
    BitSet estimated = new BitSet();
    Map<BitSet, String> names = new HashMap<>();
    return (burst, part, sink) -> {
      for (int counter = 0; counter < counters.size(); counter++) {
        estimated.set(counter, part == Part.HEAD && bursts.isEstimate(counter, burst));
      }
      String list = names.get(estimated);
      if (list == null) {
        list =
            estimated.stream()
                .mapToObj(i -> counters.get(i).name())
                .collect(Collectors.joining(";"));
        names.put((BitSet) estimated.clone(), list);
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
