package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import io.prvfuse.api.internal.Gzip;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** One column's cells of the row group that is being gathered. */
final class ParquetColumn {
  private final Column column;
  private final BitSet missing = new BitSet();
  // Integers, or the bits of doubles.
  private final LongArrayList numbers = new LongArrayList();
  private final List<String> texts = new ArrayList<>();
  private int size;

  ParquetColumn(Column column) {
    this.column = column;
  }

  Type field() {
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

  /** Turns the cells into compressed pages, and forgets them. */
  ColumnChunkPageWriteStore encode() {
    MessageType schema = new MessageType("table", field());
    ParquetProperties properties = ParquetProperties.builder().build();
    ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            new GzipPages(),
            schema,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength());
    try (ColumnWriteStore store = properties.newColumnWriteStore(schema, pages)) {
      ColumnWriter writer = store.getColumnWriter(schema.getColumns().get(0));
      for (int row = 0, value = 0; row < size; row++) {
        if (missing.get(row)) {
          writer.writeNull(0, 0);
        } else {
          writeValue(writer, value++);
        }
        store.endRecord();
      }
    }
    missing.clear();
    numbers.clear();
    texts.clear();
    size = 0;
    return pages;
  }

  private void writeValue(ColumnWriter writer, int index) {
    switch (column.type()) {
      case TEXT ->
          writer.write(Binary.fromConstantByteArray(RecordEncoder.utf8(texts.get(index))), 0, 1);
      case INTEGER -> writer.write(numbers.getLong(index), 0, 1);
      case DECIMAL -> writer.write(Double.longBitsToDouble(numbers.getLong(index)), 0, 1);
    }
  }

  private void expect(Column.Type type) {
    if (column.type() != type) {
      throw new IllegalStateException("a cell of type " + type + " for " + column);
    }
  }

  // Snappy and Zstandard unpack native code into a temporary folder, which clusters often forbid.
  private static final class GzipPages implements BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream stream = Gzip.onto(packed)) {
        page.writeAllTo(stream);
      }
      return BytesInput.from(packed);
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.GZIP;
    }

    @Override
    public void release() {}
  }
}
