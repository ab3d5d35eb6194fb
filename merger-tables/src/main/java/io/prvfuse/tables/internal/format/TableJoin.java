package io.prvfuse.tables.internal.format;

import static io.prvfuse.tables.internal.format.ParquetFooter.MAGIC;
import static io.prvfuse.tables.internal.format.ParquetFooter.TRAILER;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Joins tables with the same columns by copying their bytes. */
public final class TableJoin {
  /** A Parquet file's footer, and where it begins. */
  private record Footer(FileMetaData content, long position) {}

  private TableJoin() {}

  public static void csv(List<Path> parts, OutputStream out) throws IOException {
    byte[] header = header(parts.get(0));
    out.write(header);
    for (Path part : parts) {
      requireSameColumns(Arrays.equals(header, header(part)), part, parts);
      copy(part, header.length, Files.size(part), out);
    }
  }

  /** Keeps each part's row groups. The reader of parquet-java could do this, but needs Hadoop. */
  public static void parquet(List<Path> parts, OutputStream out) throws IOException {
    FileMetaData joined = footer(parts.get(0)).content();
    List<RowGroup> groups = new ArrayList<>();
    out.write(MAGIC);
    long shift = 0;
    for (Path part : parts) {
      Footer footer = footer(part);
      requireSameColumns(joined.getSchema().equals(footer.content().getSchema()), part, parts);
      for (RowGroup group : footer.content().getRow_groups()) {
        move(group, shift);
        groups.add(group);
      }
      copy(part, MAGIC.length, footer.position(), out);
      shift += footer.position() - MAGIC.length;
    }
    joined
        .setRow_groups(groups)
        .setNum_rows(groups.stream().mapToLong(RowGroup::getNum_rows).sum());
    ParquetFooter.write(joined, out);
  }

  private static void move(RowGroup group, long shift) {
    group.unsetOrdinal();
    group.setFile_offset(group.getFile_offset() + shift);
    for (ColumnChunk chunk : group.getColumns()) {
      // The page indexes are optional, and hold the pages' old positions.
      chunk.unsetColumn_index_offset();
      chunk.unsetColumn_index_length();
      chunk.unsetOffset_index_offset();
      chunk.unsetOffset_index_length();
      ColumnMetaData pages = chunk.getMeta_data();
      pages.setData_page_offset(pages.getData_page_offset() + shift);
      if (pages.isSetDictionary_page_offset()) {
        pages.setDictionary_page_offset(pages.getDictionary_page_offset() + shift);
      }
    }
  }

  private static byte[] header(Path part) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(part))) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      boolean quoted = false;
      for (int next = in.read(); next >= 0; next = in.read()) {
        line.write(next);
        quoted ^= next == '"';
        if (next == '\n' && !quoted) {
          return line.toByteArray();
        }
      }
      throw notWhole(part);
    } catch (IOException e) {
      throw IoFaults.reading(part, e);
    }
  }

  private static Footer footer(Path part) {
    try (FileChannel file = FileChannel.open(part)) {
      InputStream in = Channels.newInputStream(file);
      long end = file.size() - TRAILER;
      if (end < MAGIC.length) {
        throw notWhole(part);
      }
      file.position(end);
      int length =
          ByteBuffer.wrap(in.readNBytes(Integer.BYTES)).order(ByteOrder.LITTLE_ENDIAN).getInt();
      if (!Arrays.equals(in.readAllBytes(), MAGIC) || length < 0 || length > end - MAGIC.length) {
        throw notWhole(part);
      }
      file.position(end - length);
      return new Footer(
          Util.readFileMetaData(new ByteArrayInputStream(in.readNBytes(length))), end - length);
    } catch (IOException e) {
      throw IoFaults.reading(part, e);
    }
  }

  private static void copy(Path part, long from, long end, OutputStream out) throws IOException {
    try (InputStream in = Files.newInputStream(part)) {
      in.skipNBytes(from);
      byte[] buffer = new byte[1 << 20];
      for (long left = end - from; left > 0; left -= buffer.length) {
        int length = (int) Math.min(left, buffer.length);
        if (in.readNBytes(buffer, 0, length) < length) {
          throw notWhole(part);
        }
        out.write(buffer, 0, length);
      }
    }
  }

  private static void requireSameColumns(boolean same, Path part, List<Path> parts) {
    if (!same) {
      throw new PrvfuseException(
          part,
          "this table has other columns than " + parts.get(0) + ".",
          "Write both in one way.");
    }
  }

  private static PrvfuseException notWhole(Path part) {
    return new PrvfuseException(part, "this is not a whole table.", "Write it again.");
  }
}
