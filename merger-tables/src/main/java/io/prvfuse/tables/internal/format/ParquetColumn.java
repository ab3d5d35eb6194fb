package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** One column's cells of some rows. */
final class ParquetColumn {
  final Column column;
  final BitSet missing = new BitSet();

  /** The integers, or the bits of the doubles, of the cells that have a value. */
  final LongArrayList numbers = new LongArrayList();

  final ObjectArrayList<String> texts = new ObjectArrayList<>();
  int size;

  ParquetColumn(Column column) {
    this.column = column;
  }

  static PrimitiveType field(Column column) {
    return switch (column.type()) {
      case TEXT ->
          Types.optional(PrimitiveTypeName.BINARY)
              .as(LogicalTypeAnnotation.stringType())
              .named(column.name());
      case INTEGER -> Types.optional(PrimitiveTypeName.INT64).named(column.name());
      case DECIMAL -> Types.optional(PrimitiveTypeName.DOUBLE).named(column.name());
    };
  }

  void addText(String value) {
    expect(Column.Type.TEXT);
    texts.add(value);
    size++;
  }

  void addInteger(long value) {
    if (column.type() == Column.Type.DECIMAL) {
      addDecimal((double) value);
      return;
    }
    expect(Column.Type.INTEGER);
    numbers.add(value);
    size++;
  }

  void addDecimal(double value) {
    expect(Column.Type.DECIMAL);
    numbers.add(Double.doubleToRawLongBits(value));
    size++;
  }

  void addMissing() {
    missing.set(size++);
  }

  static ParquetColumn joined(List<ParquetColumn> parts) {
    ParquetColumn all = new ParquetColumn(parts.get(0).column);
    all.numbers.ensureCapacity(parts.stream().mapToInt(part -> part.numbers.size()).sum());
    all.texts.ensureCapacity(parts.stream().mapToInt(part -> part.texts.size()).sum());
    parts.forEach(all::addAll);
    return all;
  }

  private void addAll(ParquetColumn later) {
    for (int from = later.missing.nextSetBit(0); from >= 0; ) {
      int to = later.missing.nextClearBit(from);
      missing.set(size + from, size + to);
      from = later.missing.nextSetBit(to);
    }
    numbers.addElements(numbers.size(), later.numbers.elements(), 0, later.numbers.size());
    texts.addAll(later.texts);
    size += later.size;
  }

  private void expect(Column.Type type) {
    if (column.type() != type) {
      throw new IllegalStateException("a cell of type " + type + " for " + column);
    }
  }
}
