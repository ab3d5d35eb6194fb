package io.prvfuse.tables.internal.dataset;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import io.prvfuse.tables.Dataset;
import io.prvfuse.tables.internal.rows.BurstRowTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of all programs, with a block for each thread. */
public final class TrainingTable implements Table {
  private record Block(ProgramRows program, int thread, List<TrainingColumn.Cell> cells) {}

  private final List<Column> columns;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Dataset.Program> summaries;
  private final String description;

  public TrainingTable(List<ProgramRows> programs, RowRules rules) {
    List<String> counters =
        programs.stream().flatMap(program -> program.counters().stream()).distinct().toList();
    List<TrainingColumn> defined = TrainingColumns.of(programs, counters, rules);
    columns = BurstRowTable.uniquelyNamed(defined.stream().map(TrainingColumn::column).toList());
    for (ProgramRows program : programs) {
      List<TrainingColumn.Cell> cells =
          defined.stream().map(column -> column.cells().apply(program)).toList();
      for (int thread = 0; thread < program.run().threads().size(); thread++) {
        blocks.add(new Block(program, thread, cells));
      }
    }
    summaries = programs.stream().map(program -> program.summary(counters)).toList();
    description = DatasetDescription.json(columns, defined, programs, summaries, rules);
  }

  public List<Dataset.Program> summaries() {
    return summaries;
  }

  public String description() {
    return description;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Map<String, String> metadata() {
    return Map.of("prvfuse.dataset", description);
  }

  @Override
  public int blocks() {
    return blocks.size();
  }

  @Override
  public void writeBlock(int index, RowSink sink) {
    Block block = blocks.get(index);
    ProgramRows program = block.program();
    BurstTable bursts = program.run().bursts(program.run().threads().get(block.thread()));
    program.forEachRow(
        block.thread(),
        bursts,
        head -> {
          block.cells().forEach(cell -> cell.write(head, sink));
          sink.endRow();
        });
  }
}
