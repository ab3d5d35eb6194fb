package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Part;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.RowSink;
import java.util.List;

/** The phase of each head. A Running state has the phase of the head that it lies in. */
public record PhaseColumn(Phasing phasing) implements ColumnGroup {
  @Override
  public List<Column> columns() {
    return List.of(Column.integer("phase"));
  }

  @Override
  public BurstExtras.Filler filler(ThreadRows rows) {
    int[] phases = phasing.ofHeads(rows.bursts());
    return (span, part, sink) ->
        write(rows.part(span, part) == Part.HEAD ? phases[rows.burst(span)] : Phasing.NONE, sink);
  }

  public static void write(int phase, RowSink sink) {
    ColumnGroup.writeCount(phase == Phasing.NONE ? BurstTable.MISSING : phase, sink);
  }
}
