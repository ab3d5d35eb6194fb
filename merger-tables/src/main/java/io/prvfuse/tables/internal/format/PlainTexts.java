package io.prvfuse.tables.internal.format;

import io.prvfuse.tables.internal.cells.Texts;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Texts in Parquet's plain encoding, each after its length. */
final class PlainTexts {
  private ByteBuffer out = ByteBuffer.allocate(0);
  private byte[] bytes = {};
  private byte @Nullable [] least;
  private byte @Nullable [] greatest;

  void add(Texts texts, int index) {
    byte[] all = texts.array();
    int from = texts.from(index);
    int end = from + texts.length(index);
    if (out.remaining() < Integer.BYTES + end - from) {
      bytes =
          Arrays.copyOf(
              bytes, Math.addExact(out.position(), out.position() + Integer.BYTES + end - from));
      out = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(out.position());
    }
    out.putInt(end - from).put(all, from, end - from);
    if (least == null || Arrays.compareUnsigned(all, from, end, least, 0, least.length) < 0) {
      least = Arrays.copyOfRange(all, from, end);
    }
    if (greatest == null
        || Arrays.compareUnsigned(all, from, end, greatest, 0, greatest.length) > 0) {
      greatest = Arrays.copyOfRange(all, from, end);
    }
  }

  /** The encoded texts, which are also added to the statistics. */
  BytesInput finish(Statistics<?> statistics) {
    if (least != null && greatest != null) {
      statistics.updateStats(Binary.fromConstantByteArray(least));
      statistics.updateStats(Binary.fromConstantByteArray(greatest));
    }
    return BytesInput.from(bytes, 0, out.position());
  }
}
