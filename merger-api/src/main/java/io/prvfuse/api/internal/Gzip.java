package io.prvfuse.api.internal;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The JDK's gzip at a fast level. A higher one would be the slowest step of a merge by far. */
public final class Gzip {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] MAGIC = {0x1F, (byte) 0x8B};

  private Gzip() {}

  /** The stream's content, which is unpacked if it is gzip. */
  public static InputStream unpacked(InputStream source) throws IOException {
    PushbackInputStream in = new PushbackInputStream(source, MAGIC.length);
    byte[] start = in.readNBytes(MAGIC.length);
    in.unread(start);
    return Arrays.equals(start, MAGIC) ? new GZIPInputStream(in, BUFFER_BYTES) : in;
  }

  /** A compressing stream. Closing it leaves the target open. */
  public static OutputStream onto(OutputStream target) throws IOException {
    return new AtLevel(leftOpen(target), Deflater.BEST_SPEED);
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
  public static byte[] member(byte[] bytes, int length) {
    return member(bytes, length, Deflater.BEST_SPEED);
  }

  /** A whole gzip member, compressed at one of {@link Deflater}'s levels. */
  public static byte[] member(byte[] bytes, int length, int level) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(length / 3 + 32);
    try (OutputStream stream = new AtLevel(packed, level)) {
      stream.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  /** The level can be set only from a subclass. */
  private static final class AtLevel extends GZIPOutputStream {
    AtLevel(OutputStream target, int level) throws IOException {
      super(target, BUFFER_BYTES);
      def.setLevel(level);
    }
  }
}
