package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.phases.Head;
import io.prvfuse.analysis.internal.phases.PhaseModel;
import io.prvfuse.analysis.internal.phases.Rate;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.ListTable;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/**
 * Up to ten kinds of head, told apart by their IPC and by each counter per instruction. They are
 * learnt from a sample, with no parameter, and are the same for any number of workers. Immutable.
 *
 * <pre>{@code
 * Phases phases = Phases.of(fused);
 * MetricReport<Phase> report = Metrics.of(fused).byPhase(phases);
 * Table table = BurstRows.of(fused).phases(phases.in(fused)).table();
 * }</pre>
 */
public final class Phases {
  private final PhaseModel model;
  // Several outputs ask for the same thread in turn.
  private final Map<BurstTable, int[]> known = Collections.synchronizedMap(new WeakHashMap<>());

  private Phases(PhaseModel model) {
    this.model = model;
  }

  /** Learns the phases of a trace or a merge. */
  public static Phases of(Run run) {
    return ofAll(List.of(run));
  }

  /**
   * Learns phases that hold for several versions or scales, from the counters that all have. A
   * phase stays the same one where a version has only made it faster or slower.
   */
  public static Phases ofAll(List<? extends Run> versions) {
    if (versions.isEmpty()) {
      throw new IllegalArgumentException("phases need a run to learn from");
    }
    return new Phases(new PhaseModel(versions));
  }

  /** The phases by number. There are none if no head is long enough and has counts. */
  public List<Phase> list() {
    return model.phases();
  }

  /**
   * The phases of a run's heads.
   *
   * @throws IllegalArgumentException if the run lacks a counter that they were learnt from
   */
  public Phasing in(Run run) {
    if (!model.rates().stream().allMatch(rate -> rate.isIn(run))) {
      throw new IllegalArgumentException(
          "these phases were learnt from counters that " + run.path() + " lacks");
    }
    return new Phasing() {
      @Override
      public List<String> names() {
        return list().stream().map(Phase::toString).toList();
      }

      @Override
      public int[] ofHeads(BurstTable bursts) {
        int[] numbers = known.get(bursts);
        if (numbers == null) {
          numbers = model.phasesOf(run, (BurstColumns) bursts);
          known.put(bursts, numbers);
        }
        return numbers.clone();
      }
    };
  }

  /**
   * The heads that the phases were learnt from, for a scatter plot. After {@code version} (from 1),
   * {@code phase}, {@code begin_ns}, {@code useful_ns} and {@code time_share}, which is the part of
   * its version's time that a head stands for, there is a column for each rate.
   */
  public Table sample() {
    List<Column> columns = new ArrayList<>();
    Stream.of("version", "phase", "begin_ns", "useful_ns")
        .map(Column::integer)
        .forEach(columns::add);
    columns.add(Column.decimal("time_share"));
    List<Rate> rates = model.rates();
    for (Rate rate : rates) {
      Column column = Column.decimal(rate.label());
      columns.add(
          columns.contains(column) ? Column.decimal(rate.label() + " #" + columns.size()) : column);
    }
    ListTable table = new ListTable(columns);
    for (Head head : model.sample()) {
      List<Object> row =
          new ArrayList<>(
              List.of(
                  head.version() + 1,
                  model.phaseOf(head.rates()),
                  head.beginNs(),
                  head.usefulNs(),
                  head.weight()));
      for (int rate = 0; rate < rates.size(); rate++) {
        row.add(rates.get(rate).inUnit(head.rates()[rate]));
      }
      table.add(row.toArray());
    }
    return table;
  }
}
