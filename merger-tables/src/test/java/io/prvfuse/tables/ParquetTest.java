package io.prvfuse.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.Column;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.ListTable;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
  @TempDir Path folder;

  private List<List<Object>> query(Table table, String sql) throws SQLException {
    Path file = folder.resolve("table.parquet");
    Tables.write(table, file);
    return query(file, sql);
  }

  private static List<List<Object>> query(Path file, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet result = statement.executeQuery(sql.replace("FILE", "'" + file + "'"))) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  @Test
  void duckDbReadsTypesNullsAndOddNames() throws SQLException {
    Table table =
        ListTable.of(Column.text("status@2"), Column.integer("a.b:c"), Column.decimal("< 30% Diff"))
            .add("=né\n", Long.MAX_VALUE, 0.1 + 0.2)
            .add(null, null, Double.NaN)
            .add("", 0, 0.0);
    assertThat(query(table, "select \"status@2\", \"a.b:c\", \"< 30% Diff\" from FILE"))
        .containsExactly(
            List.of("=né\n", Long.MAX_VALUE, 0.1 + 0.2),
            Arrays.asList(null, null, null),
            List.of("", 0L, 0.0));
  }

  @Test
  void aNameThatEndsInGzGivesAFileThatReadersOpen() throws SQLException {
    Path file = folder.resolve("table.parquet.gz");
    Tables.write(ListTable.of(Column.integer("n")).add(7), file);
    assertThat(query(file, "from read_parquet(FILE)")).containsExactly(List.of(7L));
  }

  @Test
  void largeBlockIsCutIntoRowGroupsInOrder() throws SQLException {
    String sql =
        """
        select count(*), count(*) filter (n = file_row_number and label = 'row ' || n % 7),
          (select num_row_groups from parquet_file_metadata(FILE))
        from read_parquet(FILE, file_row_number = true)
        """;
    assertThat(query(TablesTest.counting(3, 300_000), sql))
        .containsExactly(List.of(300_003L, 300_003L, 3L));
  }

  @Test
  void bytesDoNotDependOnTheThreads() {
    Table table = TablesTest.counting(0, 70_000, 1, 0, 90_000, 280_000, 5, 60_000, 80_000, 0);

    assertThat(bytes(table, 16)).isEqualTo(bytes(table, 1));
  }

  @Test
  void encodingsAreListedInOneOrder() throws SQLException {
    ListTable table =
        ListTable.of(Column.integer("same"), Column.integer("unique"), Column.text("word"));
    IntStream.range(0, 100).forEach(row -> table.add(1, row, "word"));

    assertThat(query(table, "select encodings from parquet_metadata(FILE)"))
        .containsExactly(
            List.of("PLAIN_DICTIONARY, RLE"),
            List.of("PLAIN, RLE"),
            List.of("PLAIN_DICTIONARY, RLE"));
  }

  private static byte[] bytes(Table table, int threads) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Tables.write(table, TableFormat.PARQUET, out, Workspace.defaults().withThreads(threads));
    return out.toByteArray();
  }

  @Test
  void repeatedValuesGapsAndTheirStatisticsReadBack() throws SQLException {
    ListTable table =
        ListTable.of(
            Column.integer("same"),
            Column.integer("few"),
            Column.decimal("half"),
            Column.text("word"),
            Column.text("none"));
    List<List<Object>> rows = new ArrayList<>();
    for (long row = 0; row < 500; row++) {
      List<Object> cells =
          Arrays.asList(
              7L,
              row % 3 == 0 || row > 480 ? null : row % 5 - 2,
              row % 4 - 1.5,
              row < 20 ? null : List.of("é", "z", "").get((int) row % 3),
              null);
      table.add(cells.toArray());
      rows.add(cells);
    }

    assertThat(query(table, "from FILE")).isEqualTo(rows);
    assertThat(
            query(
                table,
                "select stats_min_value, stats_max_value, stats_null_count,"
                    + " encodings like '%DICTIONARY%' from parquet_metadata(FILE) order by column_id"))
        .containsExactly(
            List.of("7", "7", 0L, true),
            List.of("-2", "2", 180L, true),
            List.of("-1.5", "1.5", 0L, true),
            List.of("", "é", 20L, true),
            Arrays.asList(null, null, 500L, false));
  }

  @Test
  void trainingTableCarriesItsDescription() throws SQLException {
    try (Run run = Paraver.read(ProjectFiles.testdata("lts/ins_mix.prv.gz"))) {
      Dataset dataset = Dataset.builder().add("lts", run).build();
      assertThat(
              query(
                  dataset.table(),
                  "select decode(value) from parquet_kv_metadata(FILE) where key = 'prvfuse.dataset'"))
          .containsExactly(List.of(dataset.description()));
    }
  }

  @Test
  void joinedPartsHoldTheRowsOfTheWholeTable() throws SQLException {
    try (Run run = Paraver.read(ProjectFiles.testdata("lulesh/ins_mix.prv.gz"))) {
      List<Path> parts = new ArrayList<>();
      for (RankRange ranks :
          List.of(new RankRange(1, 3), new RankRange(99, 99), new RankRange(4, 8))) {
        Path part = folder.resolve(ranks.first() + ".parquet");
        Tables.write(BurstRows.of(run).ranks(ranks).table(), part);
        parts.add(part);
      }
      assertThat(query(join(parts), "from FILE"))
          .isNotEmpty()
          .isEqualTo(query(BurstRows.of(run).table(), "from FILE"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void joinRefusesOtherColumnsAndBrokenFiles(String ending) throws IOException {
    List<Path> parts = List.of(folder.resolve("a." + ending), folder.resolve("b." + ending));
    Tables.write(ListTable.of(Column.text("two\nlines")), parts.get(0));
    Tables.write(ListTable.of(Column.text("two\nothers")), parts.get(1));
    assertThatThrownBy(() -> join(parts)).hasMessageContaining("other columns");
    Files.writeString(parts.get(1), "PAR1 and then it ends");
    assertThatThrownBy(() -> join(parts)).hasMessageContaining("not a whole table");
  }

  private Path join(List<Path> parts) {
    Path joined = folder.resolve("joined-" + parts.get(0).getFileName());
    try (Outputs outputs = Outputs.replacingExisting()) {
      Tables.join(parts, joined, outputs);
      outputs.commit();
    }
    return joined;
  }

  @Test
  void tableWithNoRowsKeepsItsColumns() throws SQLException {
    assertThat(
            query(
                TablesTest.counting(), "select column_name, column_type from (describe from FILE)"))
        .containsExactly(List.of("n", "BIGINT"), List.of("label", "VARCHAR"));
  }
}
