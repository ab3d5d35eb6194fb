package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.tables.internal.cells.CellColumn;
import io.prvfuse.tables.internal.cells.Cells;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of a row group as a page, with a dictionary if its values repeat. This is the
 * hot path of a Parquet table. The library's column writers take a value at a time, and compare
 * each label anew, which takes over twice as long.
 */
final class ParquetPages {
  private static final int LEAST_USES_OF_ENTRY = 8;
  private static final int FIRST_SLAB_BYTES = 1 << 10;
  private static final int LARGEST_SLAB_BYTES = 1 << 20;

  private ParquetPages() {}

  /** Values in the plain encoding, and for a dictionary each cell's index among them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Values(BytesInput plain, int count, int @Nullable [] ids) {}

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

  /** One column of some rows that follow each other. */
  static ColumnChunkPageWriteStore of(List<Cells> rows, int column) {
    PrimitiveType field = field(rows.get(0).column(column).column);
    MessageType schema = new MessageType("table", field);
    ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            new GzipPages(),
            schema,
            HeapByteBufferAllocator.getInstance(),
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
    try {
      write(
          rows,
          column,
          pages.getPageWriter(schema.getColumns().get(0)),
          Statistics.createStats(field));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pages;
  }

  // The old name of the dictionary encoding is the one that every reader knows.
  @SuppressWarnings("deprecation")
  private static void write(
      List<Cells> rows, int column, PageWriter pages, Statistics<?> statistics) throws IOException {
    List<CellColumn> parts = rows.stream().map(cells -> cells.column(column)).toList();
    int size = rows.stream().mapToInt(Cells::rows).sum();
    int count = parts.stream().mapToInt(part -> part.count).sum();
    statistics.incrementNumNulls(size - count);
    Values values =
        parts.get(0).column.type() == Column.Type.TEXT
            ? texts(parts, count, statistics)
            : numbers(parts, count, statistics);
    int[] ids = values.ids;
    if (ids != null) {
      pages.writeDictionaryPage(
          new DictionaryPage(values.plain, values.count, Encoding.PLAIN_DICTIONARY));
    }
    pages.writePage(
        BytesInput.concat(
            presence(rows, column, size, count),
            ids == null ? values.plain : indices(ids, values.count)),
        size,
        size,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        ids == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY);
  }

  private static Values numbers(List<CellColumn> parts, int count, Statistics<?> statistics) {
    LongArrayList all = new LongArrayList(count);
    parts.forEach(part -> all.addElements(all.size(), part.values, 0, part.count));
    LongArrayList entries = new LongArrayList();
    int[] ids = ids(all.elements(), count, entries);
    LongArrayList plain = ids == null ? all : entries;
    boolean integers = parts.get(0).column.type() == Column.Type.INTEGER;
    if (integers) {
      addRange(plain.elements(), plain.size(), statistics);
    } else {
      plain.forEach((long bits) -> statistics.updateStats(Double.longBitsToDouble(bits)));
    }
    byte[] bytes = new byte[plain.size() * Long.BYTES];
    littleEndian(bytes).asLongBuffer().put(plain.elements(), 0, plain.size());
    return new Values(BytesInput.from(bytes), plain.size(), ids);
  }

  private static void addRange(long[] values, int count, Statistics<?> statistics) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int at = 0; at < count; at++) {
      least = Math.min(least, values[at]);
      greatest = Math.max(greatest, values[at]);
    }
    if (count > 0) {
      statistics.updateStats(least);
      statistics.updateStats(greatest);
    }
  }

  /** Each value's index among the entries, which it gains; null if the values seldom repeat. */
  private static int @Nullable [] ids(long[] values, int count, LongArrayList entries) {
    int[] ids = new int[count];
    Long2IntOpenHashMap known = new Long2IntOpenHashMap(count / LEAST_USES_OF_ENTRY, 0.5f);
    known.defaultReturnValue(-1);
    for (int at = 0; at < count; at++) {
      int id = at > 0 && values[at] == values[at - 1] ? ids[at - 1] : known.get(values[at]);
      if (id < 0) {
        id = entries.size();
        if (id == count / LEAST_USES_OF_ENTRY) {
          return null;
        }
        entries.add(values[at]);
        known.put(values[at], id);
      }
      ids[at] = id;
    }
    return count == 0 ? null : ids;
  }

  private static Values texts(List<CellColumn> parts, int count, Statistics<?> statistics) {
    Values dictionary = count == 0 ? null : textDictionary(parts, count, statistics);
    if (dictionary != null) {
      return dictionary;
    }
    PlainTexts all = new PlainTexts();
    for (CellColumn part : parts) {
      for (int at = 0; at < part.count; at++) {
        all.add(part.texts, (int) part.values[at]);
      }
    }
    return new Values(all.finish(statistics), count, null);
  }

  /** There is none if the texts seldom repeat. */
  private static @Nullable Values textDictionary(
      List<CellColumn> parts, int count, Statistics<?> statistics) {
    Map<String, Integer> known = new HashMap<>();
    PlainTexts entries = new PlainTexts();
    int[] ids = new int[count];
    int filled = 0;
    for (CellColumn part : parts) {
      int[] idOfText = new int[part.texts.size()];
      for (int text = 0; text < idOfText.length; text++) {
        Integer id = known.putIfAbsent(part.texts.get(text), known.size());
        if (known.size() > count / LEAST_USES_OF_ENTRY) {
          return null;
        }
        if (id == null) {
          entries.add(part.texts, text);
        }
        idOfText[text] = id == null ? known.size() - 1 : id;
      }
      for (int at = 0; at < part.count; at++) {
        ids[filled++] = idOfText[(int) part.values[at]];
      }
    }
    return new Values(entries.finish(statistics), known.size(), ids);
  }

  private static BytesInput indices(int[] ids, int entries) throws IOException {
    if (entries == 1) {
      // Indices of no bits: one run, which is twice its length and has no value.
      return BytesInput.concat(
          BytesInput.from(new byte[] {0}), BytesInput.fromUnsignedVarInt(2 * ids.length));
    }
    int bits = BytesUtils.getWidthFromMaxInt(entries - 1);
    RunLengthBitPackingHybridEncoder runs = runs(bits);
    for (int id : ids) {
      runs.writeInt(id);
    }
    return BytesInput.concat(BytesInput.from(new byte[] {(byte) bits}), runs.toBytes());
  }

  /** The definition levels, which say for each cell whether it has a value. */
  private static BytesInput presence(List<Cells> rows, int column, int cells, int values)
      throws IOException {
    BytesInput levels;
    if (values == cells) {
      // Most columns are one run of ones: twice its length, and then its value.
      levels =
          BytesInput.concat(
              BytesInput.fromUnsignedVarInt(2 * cells), BytesInput.from(new byte[] {1}));
    } else {
      RunLengthBitPackingHybridEncoder runs = runs(1);
      for (Cells part : rows) {
        BitSet missing = part.column(column).missing;
        for (int row = 0; row < part.rows(); row++) {
          runs.writeInt(missing.get(row) ? 0 : 1);
        }
      }
      levels = runs.toBytes();
    }
    return BytesInput.concat(BytesInput.fromInt(Math.toIntExact(levels.size())), levels);
  }

  private static RunLengthBitPackingHybridEncoder runs(int bits) {
    return new RunLengthBitPackingHybridEncoder(
        bits, FIRST_SLAB_BYTES, LARGEST_SLAB_BYTES, HeapByteBufferAllocator.getInstance());
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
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
