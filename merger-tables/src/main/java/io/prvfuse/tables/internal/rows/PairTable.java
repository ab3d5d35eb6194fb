package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.tables.internal.cells.Cells;
import io.prvfuse.tables.internal.cells.ThreadTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The pairs of a merge. For each other run: the base's bursts in order, each with its pair if it
 * has one, and then that run's own leftovers.
 */
public final class PairTable implements ThreadTable {
  private static final List<String> BURST_COLUMNS =
      List.of("appl", "task", "thread", "burst_id", "begin_ns", "duration_ns");

  /** One thread of the base, or of the other run. */
  private record Block(int run, ThreadId thread, boolean ofBase) {}

  private final FusedTable fused;
  private final TimeWindow window;
  private final List<Block> blocks = new ArrayList<>();
  private final IntArrayList firstBlockOfRun = new IntArrayList();

  public PairTable(FusedTable fused, TimeWindow window) {
    this.window = window;
    this.fused = fused;
    Set<ThreadId> selected = new HashSet<>(fused.threads());
    Set<ThreadId> inBase = new HashSet<>(fused.base().threads());
    for (int run : fused.otherRuns()) {
      firstBlockOfRun.add(blocks.size());
      fused.threads().forEach(thread -> blocks.add(new Block(run, thread, true)));
      for (ThreadId thread : fused.run(run).threads()) {
        ThreadId master = new ThreadId(thread.application(), thread.task(), 1);
        if (window.equals(TimeWindow.ALL)
            && (selected.contains(thread)
                || selected.contains(master)
                || !inBase.contains(master))) {
          blocks.add(new Block(run, thread, false));
        }
      }
    }
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>(List.of(Column.integer("run")));
    BURST_COLUMNS.forEach(name -> columns.add(Column.integer("base_" + name)));
    BURST_COLUMNS.forEach(name -> columns.add(Column.integer("other_" + name)));
    Stream.of("prev_call", "next_call", "next_caller", "status", "stage")
        .map(Column::text)
        .forEach(columns::add);
    columns.add(Column.decimal("score"));
    columns.add(Column.text("outcome"));
    return columns;
  }

  @Override
  public int blocks() {
    return blocks.size();
  }

  @Override
  public void writeBlock(int index, RowSink sink) {
    Block block = blocks.get(index);
    if (block.ofBase()) {
      writeBase(block, fused.bursts(block.thread()), sink);
    } else {
      writeLeftovers(block, sink);
    }
  }

  @Override
  public Run run() {
    return fused;
  }

  /** A run's leftovers are not among them, since any thread may have taken one of its bursts. */
  @Override
  public int[] blocksOf(ThreadId thread) {
    int index = Collections.binarySearch(fused.threads(), thread);
    return firstBlockOfRun.intStream().map(first -> first + index).toArray();
  }

  @Override
  public void cells(int index, BurstTable thread, Consumer<Cells> consumer) {
    Cells.collect(this, sink -> writeBase(blocks.get(index), (FusedBursts) thread, sink), consumer);
  }

  private void writeBase(Block block, FusedBursts bursts, RowSink sink) {
    Pairing pairing = bursts.pairing(block.run());
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (!window.contains(bursts, burst)) {
        continue;
      }
      sink.integer(block.run());
      writeBurst(bursts, burst, sink);
      if (pairing.isPaired(burst)) {
        writeBurst(pairing.sourceTable(burst), pairing.sourceBurst(burst), sink);
        writeCalls(bursts, burst, sink);
        sink.text(pairing.verdict(burst).label());
        sink.text(pairing.stage(burst).label());
        sink.decimal(pairing.score(burst));
        sink.text(outcome(bursts, block.run(), burst));
        sink.endRow();
      } else {
        writeNoBurst(sink);
        endLeftover(bursts, burst, sink);
      }
    }
  }

  private static String outcome(FusedBursts bursts, int run, int burst) {
    if (bursts.isWithheld(run, burst)) {
      return "withheld";
    }
    return bursts.status(run, burst) == Status.UNMATCHED ? "no values" : "fused";
  }

  private void writeLeftovers(Block block, RowSink sink) {
    BurstTable bursts = fused.run(block.run()).bursts(block.thread());
    IntPredicate paired = fused.pairedIn(block.run(), block.thread());
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (!paired.test(burst)) {
        sink.integer(block.run());
        writeNoBurst(sink);
        writeBurst(bursts, burst, sink);
        endLeftover(bursts, burst, sink);
      }
    }
  }

  private static void writeBurst(BurstTable bursts, int burst, RowSink sink) {
    sink.integer(bursts.thread().application());
    sink.integer(bursts.thread().task());
    sink.integer(bursts.thread().thread());
    sink.integer(burst + 1L);
    sink.integer(bursts.beginNs(burst));
    sink.integer(ThreadRows.durationNs(bursts, burst, Part.HEAD));
  }

  private static void writeNoBurst(RowSink sink) {
    for (int i = 0; i < BURST_COLUMNS.size(); i++) {
      sink.missing();
    }
  }

  private static void writeCalls(BurstTable bursts, int burst, RowSink sink) {
    ColumnGroup.writeLabel(bursts.site(burst, Side.PREVIOUS).call(), sink);
    ColumnGroup.writeLabel(bursts.site(burst, Side.NEXT).call(), sink);
    ColumnGroup.writeLabel(bursts.site(burst, Side.NEXT).caller(), sink);
  }

  private static void endLeftover(BurstTable bursts, int burst, RowSink sink) {
    writeCalls(bursts, burst, sink);
    sink.text(Status.UNMATCHED.label());
    sink.missing();
    sink.missing();
    sink.text("no pair");
    sink.endRow();
  }
}
