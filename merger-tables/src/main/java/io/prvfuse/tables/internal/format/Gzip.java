package io.prvfuse.tables.internal.format;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** The JDK's gzip at its fastest level: tables are large, and shrink little more at higher ones. */
public final class Gzip {
  private static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  /** A compressing stream. Closing it leaves the target open. */
  public static OutputStream onto(OutputStream target) throws IOException {
    return new FastStream(leftOpen(target));
  }

  /** A buffered stream. Closing it leaves the target open. */
  public static OutputStream leftOpen(OutputStream target) {
    return new BufferedOutputStream(target, BUFFER_BYTES) {
      @Override
      public void close() throws IOException {
        flush();
      }
    };
  }

  /** A whole gzip member. Members that follow each other read as one file. */
  static byte[] member(byte[] bytes, int length) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(length / 3 + 32);
    try (OutputStream stream = new FastStream(packed)) {
      stream.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static final class FastStream extends GZIPOutputStream {
    FastStream(OutputStream target) throws IOException {
      super(target, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
