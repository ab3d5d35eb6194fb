package io.prvfuse.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.prvfuse.api.Column;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.ListTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  private static final String HOSTILE = "=1+1,\"a\"|<b>_x_ 5% \\end\u001b[2J\n\u202e";
  private static final Table SMALL =
      ListTable.of(Column.text("name"), Column.integer("n"), Column.decimal("share"))
          .add("PAPI_TOT_INS", 1200, 99.98765)
          .add("né", -3, 0.00001234)
          .add(null, null, Double.NaN);

  @TempDir Path folder;

  static String text(Table table, TableFormat format) {
    return text(table, format, 2);
  }

  private static String text(Table table, TableFormat format, int threads) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Tables.write(table, format, out, Workspace.defaults().withThreads(threads));
    return out.toString(StandardCharsets.UTF_8);
  }

  /** Blocks that count on from each other. */
  static Table counting(int... rowsInBlock) {
    return new Table() {
      @Override
      public List<Column> columns() {
        return List.of(Column.integer("n"), Column.text("label"));
      }

      @Override
      public int blocks() {
        return rowsInBlock.length;
      }

      @Override
      public void writeBlock(int block, RowSink sink) {
        if (rowsInBlock[block] < 0) {
          throw new PrvfuseException("block " + block + " is broken.", "Mend it.");
        }
        int first = Arrays.stream(rowsInBlock, 0, block).sum();
        for (int n = first; n < first + rowsInBlock[block]; n++) {
          sink.integer(n);
          sink.text("row " + n % 7);
          sink.endRow();
        }
      }
    };
  }

  @Test
  void csvKeepsEveryDigitAndLeavesMissingCellsEmpty() {
    assertThat(text(SMALL, TableFormat.CSV))
        .isEqualTo("name,n,share\nPAPI_TOT_INS,1200,99.98765\nné,-3,1.234E-5\n,,\n");
  }

  @Test
  void jsonHasAnObjectForEachRow() {
    assertThat(text(SMALL, TableFormat.JSON))
        .isEqualTo(
            """
            [
              {"name": "PAPI_TOT_INS", "n": 1200, "share": 99.98765},
              {"name": "né", "n": -3, "share": 1.234E-5},
              {"name": null, "n": null, "share": null}
            ]
            """);
  }

  @Test
  void terminalTableAlignsAndNeverRoundsToZero() {
    assertThat(text(SMALL, TableFormat.TABLE))
        .isEqualTo(
            """
            name             n     share
            ------------  ----  --------
            PAPI_TOT_INS  1200     99.99
            né              -3  1.23e-05
            n/a            n/a       n/a
            """);
  }

  @Test
  void markdownAlignsNumbersRight() {
    assertThat(text(SMALL, TableFormat.MARKDOWN))
        .startsWith(
            """
            | name         |    n |    share |
            | ------------ | ---: | -------: |
            | PAPI_TOT_INS | 1200 |    99.99 |
            """);
  }

  @Test
  void latexIsAPlainTabular() {
    assertThat(
            text(
                ListTable.of(Column.text("a_b"), Column.decimal("r")).add("[x]", 0.5),
                TableFormat.LATEX))
        .isEqualTo(
            """
            \\begin{tabular}{lr}
            \\hline
            a\\_b  &      r \\\\
            \\hline
            {[}x] & 0.5000 \\\\
            \\hline
            \\end{tabular}
            """);
  }

  @ParameterizedTest
  @EnumSource(names = "PARQUET", mode = EnumSource.Mode.EXCLUDE)
  void noFormatPassesTerminalEscapesOn(TableFormat format) {
    String text = text(ListTable.of(Column.text(HOSTILE)).add(HOSTILE + "\u009b"), format);
    assertThat(text).contains("2J").doesNotContain("\u001b", "\u009b", "\u202e");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=A1", "+A1", "-A1", "@SUM(A1)", "  =A1", "=A1,\"x\""})
  void formulasBecomeTextInCsv(String formula) throws IOException {
    String csv = text(ListTable.of(Column.text(formula)).add(formula), TableFormat.CSV);
    assertThat(CSVFormat.DEFAULT.parse(new StringReader(csv)).getRecords())
        .extracting(row -> row.get(0))
        .containsExactly("'" + formula, "'" + formula);
  }

  @Test
  void jsonGivesHostileTextBack() {
    String json =
        text(ListTable.of(Column.text(HOSTILE)).add(HOSTILE).add("1.2.1:7"), TableFormat.JSON);
    assertThat(JsonParser.parseString(json).getAsJsonArray())
        .extracting(row -> row.getAsJsonObject().get(HOSTILE).getAsString())
        .containsExactly(HOSTILE, "1.2.1:7");
  }

  @Test
  void integersOfEveryLengthAreSpelledRight() {
    ListTable table = ListTable.of(Column.integer("n"));
    StringBuilder expected = new StringBuilder("n\n");
    LongStream.concat(
            LongStream.iterate(1, n -> n * 10).limit(19), LongStream.range(0, 64).map(n -> 1L << n))
        .flatMap(n -> LongStream.of(n - 1, n, n + 1, -n))
        .forEach(
            n -> {
              table.add(n);
              expected.append(n).append('\n');
            });
    assertThat(text(table, TableFormat.CSV)).isEqualTo(expected.toString());
  }

  @Property(tries = 200, seed = "1")
  void decimalsReadBackExactly(@ForAll long bits, @ForAll int whole) {
    double value = Double.longBitsToDouble(bits >>> 2);
    String csv = text(ListTable.of(Column.decimal("x")).add(value).add(whole), TableFormat.CSV);
    assertThat(csv.lines().skip(1).map(Double::valueOf)).containsExactly(value, (double) whole);
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "JSON"})
  void blocksComeInOrderWithAnyNumberOfThreads(TableFormat format) {
    // With 64 threads, the large blocks outgrow what a worker may hold.
    String parallel = text(counting(0, 0, 90_000, 1, 0, 120_000, 5, 0), format, 64);
    assertThat(parallel.equals(text(counting(210_006), format, 1))).isTrue();
  }

  @Test
  void tableWithNoRowsIsStillValid() {
    assertThat(text(counting(), TableFormat.CSV)).isEqualTo("n,label\n");
    assertThat(JsonParser.parseString(text(counting(0, 0), TableFormat.JSON)).getAsJsonArray())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.json", "t.md"})
  void gzipEndingCompresses(String name) throws IOException {
    Table table = counting(0, 40_000, 3);
    Tables.write(table, folder.resolve(name));
    Tables.write(table, folder.resolve(name + ".gz"));
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve(name + ".gz")))) {
      assertThat(in.readAllBytes()).isEqualTo(Files.readAllBytes(folder.resolve(name)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.parquet"})
  void failedBlockEndsTheWritingAndLeavesNoFile(String name) {
    assertThatThrownBy(() -> Tables.write(counting(5, -1, 300_000, 5, 5), folder.resolve(name)))
        .hasMessageStartingWith("block 1 is broken.");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "a.csv,CSV",
    "A.PARQUET,PARQUET",
    "a.json.gz,JSON",
    "a.tex,LATEX",
    "a.md,MARKDOWN",
    "a.txt,TABLE",
    "a,CSV"
  })
  void formatFollowsTheFileEnding(String name, TableFormat format) {
    assertThat(TableFormat.ofFile(Path.of(name))).isEqualTo(format);
  }
}
