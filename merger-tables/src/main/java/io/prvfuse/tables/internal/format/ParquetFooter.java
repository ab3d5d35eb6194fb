package io.prvfuse.tables.internal.format;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** The end of a Parquet file: its metadata, their length and the magic word. */
final class ParquetFooter {
  static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
  static final int TRAILER = Integer.BYTES + MAGIC.length;

  private ParquetFooter() {}

  static void write(FileMetaData content, OutputStream out) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(content, bytes);
    bytes.writeTo(out);
    out.write(
        ByteBuffer.allocate(TRAILER)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(bytes.size())
            .put(MAGIC)
            .array());
  }

  /**
   * Writes a file's last bytes with each column's encodings sorted. The library lists them by their
   * hash codes, which differ from one start of Java to the next.
   */
  static void writeInFixedOrder(byte[] ending, OutputStream out) throws IOException {
    int end = ending.length - TRAILER;
    int length = ByteBuffer.wrap(ending).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    FileMetaData content =
        Util.readFileMetaData(new ByteArrayInputStream(ending, end - length, length));
    content.getRow_groups().stream()
        .flatMap(group -> group.getColumns().stream())
        .forEach(chunk -> Collections.sort(chunk.getMeta_data().getEncodings()));
    out.write(ending, 0, end - length);
    write(content, out);
  }
}
