package io.prvfuse.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowTest {
  private final ListTable table =
      ListTable.of(Column.text("site"), Column.integer("count"), Column.decimal("ipc"))
          .add("solve", Long.MIN_VALUE + 1, -1.5)
          .add(null, null, Double.NaN);

  @Test
  void cellsComeByNameAndMissingOnesAreEmpty() {
    List<Row> rows = new ArrayList<>();
    table.rows().forEach(rows::add);
    assertThat(rows).hasSize(2);
    assertThat(rows.get(0).text("site")).hasValue("solve");
    assertThat(rows.get(0).integer("count")).hasValue(Long.MIN_VALUE + 1);
    assertThat(rows.get(0).decimal("ipc")).hasValue(-1.5);
    assertThat(rows.get(1).text("site")).isEmpty();
    assertThat(rows.get(1).decimal("count")).isEmpty();
    assertThat(rows.get(1).decimal("ipc")).isEmpty();
  }

  @Test
  void aWrongColumnIsNamed() {
    Row row = table.rows().iterator().next();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> row.text("IPC"))
        .withMessageContaining("no column IPC among [site, count, ipc]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> row.integer("ipc"))
        .withMessageContaining("ipc is DECIMAL");
  }

  @Test
  void aBlockIsMadeOnlyWhenItsRowsAreDue() {
    List<Integer> made = new ArrayList<>();
    Table oddBlocks =
        new Table() {
          @Override
          public List<Column> columns() {
            return List.of(Column.integer("block"));
          }

          @Override
          public int blocks() {
            return 5;
          }

          @Override
          public void writeBlock(int block, RowSink sink) {
            made.add(block);
            if (block % 2 == 1) {
              sink.integer(block);
              sink.endRow();
            }
          }
        };
    Iterator<Row> rows = oddBlocks.rows().iterator();
    assertThat(rows.next().integer("block")).hasValue(1);
    assertThat(made).containsExactly(0, 1);
    assertThat(rows.next().integer("block")).hasValue(3);
    assertThat(rows.hasNext()).isFalse();
  }
}
