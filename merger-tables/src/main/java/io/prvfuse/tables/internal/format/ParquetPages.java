package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Column;
import io.prvfuse.api.internal.Gzip;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.Stream;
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
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column of a row group as a page, with a dictionary if its values repeat. This is the
 * hot path of a Parquet table. The library's column writers take a value at a time, and convert and
 * compare each label anew, which took several times as long.
 */
final class ParquetPages {
  private static final int LEAST_USES_OF_ENTRY = 8;
  private static final int FIRST_SLAB_BYTES = 1 << 10;
  private static final int LARGEST_SLAB_BYTES = 1 << 20;

  private ParquetPages() {}

  /** A column's distinct values, and for each of its values the index among them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Dictionary(ParquetColumn entries, int[] ids) {}

  static ColumnChunkPageWriteStore of(ParquetColumn cells) {
    PrimitiveType field = ParquetColumn.field(cells.column);
    MessageType schema = new MessageType("table", field);
    ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            new GzipPages(),
            schema,
            HeapByteBufferAllocator.getInstance(),
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
    try {
      write(cells, pages.getPageWriter(schema.getColumns().get(0)), Statistics.createStats(field));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pages;
  }

  // The old name of the dictionary encoding is the one that every reader knows.
  @SuppressWarnings("deprecation")
  private static void write(ParquetColumn cells, PageWriter pages, Statistics<?> statistics)
      throws IOException {
    statistics.incrementNumNulls(cells.missing.cardinality());
    Dictionary dictionary = dictionary(cells);
    BytesInput values;
    if (dictionary == null) {
      values = plain(cells, statistics);
    } else {
      ParquetColumn entries = dictionary.entries;
      pages.writeDictionaryPage(
          new DictionaryPage(plain(entries, statistics), entries.size, Encoding.PLAIN_DICTIONARY));
      values = indices(dictionary);
    }
    pages.writePage(
        BytesInput.concat(presence(cells.missing, cells.size), values),
        cells.size,
        cells.size,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        dictionary == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY);
  }

  /** There is none if the column has no values, or if they seldom repeat. */
  private static @Nullable Dictionary dictionary(ParquetColumn cells) {
    if (cells.missing.cardinality() == cells.size) {
      return null;
    }
    return cells.column.type() == Column.Type.TEXT
        ? textDictionary(cells)
        : numberDictionary(cells);
  }

  private static @Nullable Dictionary numberDictionary(ParquetColumn cells) {
    long[] values = cells.numbers.elements();
    int[] ids = new int[cells.numbers.size()];
    ParquetColumn entries = new ParquetColumn(cells.column);
    Long2IntOpenHashMap known = new Long2IntOpenHashMap();
    known.defaultReturnValue(-1);
    for (int at = 0; at < ids.length; at++) {
      int id = at > 0 && values[at] == values[at - 1] ? ids[at - 1] : known.get(values[at]);
      if (id < 0) {
        if (entries.size == ids.length / LEAST_USES_OF_ENTRY) {
          return null;
        }
        id = entries.size++;
        entries.numbers.add(values[at]);
        known.put(values[at], id);
      }
      ids[at] = id;
    }
    return new Dictionary(entries, ids);
  }

  private static @Nullable Dictionary textDictionary(ParquetColumn cells) {
    int[] ids = new int[cells.texts.size()];
    ParquetColumn entries = new ParquetColumn(cells.column);
    Object2IntOpenHashMap<String> known = new Object2IntOpenHashMap<>();
    known.defaultReturnValue(-1);
    for (int at = 0; at < ids.length; at++) {
      String text = cells.texts.get(at);
      int id = known.getInt(text);
      if (id < 0) {
        if (entries.size == ids.length / LEAST_USES_OF_ENTRY) {
          return null;
        }
        id = entries.size;
        entries.addText(text);
        known.put(text, id);
      }
      ids[at] = id;
    }
    return new Dictionary(entries, ids);
  }

  /** The values as they are, which are also added to the statistics. */
  private static BytesInput plain(ParquetColumn cells, Statistics<?> statistics) {
    if (cells.column.type() == Column.Type.TEXT) {
      return plainTexts(cells, statistics);
    }
    long[] values = cells.numbers.elements();
    int count = cells.numbers.size();
    for (int at = 0; at < count; at++) {
      if (cells.column.type() == Column.Type.INTEGER) {
        statistics.updateStats(values[at]);
      } else {
        statistics.updateStats(Double.longBitsToDouble(values[at]));
      }
    }
    byte[] bytes = new byte[count * Long.BYTES];
    littleEndian(bytes).asLongBuffer().put(values, 0, count);
    return BytesInput.from(bytes);
  }

  private static BytesInput plainTexts(ParquetColumn cells, Statistics<?> statistics) {
    byte[][] texts = cells.texts.stream().map(RecordEncoder::utf8).toArray(byte[][]::new);
    long length = Arrays.stream(texts).mapToLong(text -> Integer.BYTES + text.length).sum();
    byte[] bytes = new byte[Math.toIntExact(length)];
    ByteBuffer out = littleEndian(bytes);
    Arrays.stream(texts).forEach(text -> out.putInt(text.length).put(text));
    Stream.of(
            Arrays.stream(texts).min(Arrays::compareUnsigned),
            Arrays.stream(texts).max(Arrays::compareUnsigned))
        .flatMap(Optional::stream)
        .forEach(text -> statistics.updateStats(Binary.fromConstantByteArray(text)));
    return BytesInput.from(bytes);
  }

  private static BytesInput indices(Dictionary dictionary) throws IOException {
    int bits = BytesUtils.getWidthFromMaxInt(dictionary.entries.size - 1);
    RunLengthBitPackingHybridEncoder runs = runs(bits);
    for (int id : dictionary.ids) {
      runs.writeInt(id);
    }
    return BytesInput.concat(BytesInput.from(new byte[] {(byte) bits}), runs.toBytes());
  }

  /** The definition levels, which say for each cell whether it has a value. */
  private static BytesInput presence(BitSet missing, int cells) throws IOException {
    BytesInput levels;
    if (missing.isEmpty()) {
      // Most columns are one run of ones: twice its length, and then its value.
      levels =
          BytesInput.concat(
              BytesInput.fromUnsignedVarInt(2 * cells), BytesInput.from(new byte[] {1}));
    } else {
      RunLengthBitPackingHybridEncoder runs = runs(1);
      for (int cell = 0; cell < cells; cell++) {
        runs.writeInt(missing.get(cell) ? 0 : 1);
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
