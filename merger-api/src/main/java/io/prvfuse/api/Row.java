package io.prvfuse.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One row of a {@link Table}. Immutable. A missing cell is empty. Each method throws an {@link
 * IllegalArgumentException} for a column that the table lacks, or whose type does not fit.
 */
public final class Row {
  private final List<Column> columns;
  private final Map<String, Integer> indexes;
  private final @Nullable Object[] cells;

  Row(List<Column> columns, Map<String, Integer> indexes, @Nullable Object[] cells) {
    this.columns = columns;
    this.indexes = indexes;
    this.cells = cells;
  }

  /** The cell of any column, as text. */
  public Optional<String> text(String column) {
    return Optional.ofNullable(cell(column, Column.Type.values())).map(Object::toString);
  }

  /** The cell of an integer column. */
  public OptionalLong integer(String column) {
    return cell(column, Column.Type.INTEGER) instanceof Number number
        ? OptionalLong.of(number.longValue())
        : OptionalLong.empty();
  }

  /** The cell of a decimal or integer column. */
  public OptionalDouble decimal(String column) {
    return cell(column, Column.Type.DECIMAL, Column.Type.INTEGER) instanceof Number number
        ? OptionalDouble.of(number.doubleValue())
        : OptionalDouble.empty();
  }

  private @Nullable Object cell(String column, Column.Type... fitting) {
    Integer index = indexes.get(column);
    if (index == null) {
      throw new IllegalArgumentException(
          "there is no column " + column + " among " + columns.stream().map(Column::name).toList());
    }
    Column.Type type = columns.get(index).type();
    if (!List.of(fitting).contains(type)) {
      throw new IllegalArgumentException(
          "the column " + column + " is " + type + ", not " + fitting[0]);
    }
    return cells[index];
  }
}
