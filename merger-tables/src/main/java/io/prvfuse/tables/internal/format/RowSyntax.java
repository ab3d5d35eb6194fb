package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import io.prvfuse.api.Table;
import io.prvfuse.tables.internal.cells.KeptTable;
import io.prvfuse.tables.internal.rows.BurstRowTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * What CSV and JSON put around the cells.
 *
 * @param header what comes before the rows
 * @param betweenRows what comes before each row but the first
 * @param beforeCell what comes before each column's cell
 * @param rowEnd what comes after each row
 * @param footer what comes after the rows
 * @param missing the spelling of a missing cell
 * @param escape the spelling of text
 * @param quotesText whether even plain text stands in quotes
 */
public record RowSyntax(
    String header,
    String betweenRows,
    List<String> beforeCell,
    String rowEnd,
    String footer,
    String missing,
    UnaryOperator<String> escape,
    boolean quotesText) {

  public static RowSyntax csv(Table table) {
    List<String> names = table.columns().stream().map(c -> CellEscapes.csv(c.name())).toList();
    List<String> before =
        IntStream.range(0, names.size()).mapToObj(i -> i == 0 ? "" : ",").toList();
    Table source = table instanceof KeptTable kept ? kept.source() : table;
    String missing = source instanceof BurstRowTable bursts ? bursts.missingInCsv() : "";
    return new RowSyntax(
        String.join(",", names) + "\n", "", before, "\n", "", missing, CellEscapes::csv, false);
  }

  public static RowSyntax json(Table table) {
    List<String> before = new ArrayList<>();
    for (Column column : table.columns()) {
      before.add((before.isEmpty() ? "\n  {" : ", ") + CellEscapes.json(column.name()) + ": ");
    }
    return new RowSyntax("[", ",", before, "}", "\n]\n", "null", CellEscapes::json, true);
  }
}
