package io.prvfuse.paraver.internal.index;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.Release;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.scan.TextSpan;
import io.prvfuse.paraver.internal.text.Chunk;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One trace's index: its blocks, then a catalogue, then the catalogue's length and checksum and a
 * signature. A block is read, and checked against its own checksum, only when its thread is needed.
 */
final class IndexFile {
  /** Raise this whenever the scan keeps something else, or packs it in another way. */
  private static final int LAYOUT = 4;

  private static final String SUFFIX = ".prvfuse-index";
  private static final long SIGNATURE = 0x7072766675736549L;
  private static final int TRAILER_BYTES = 16;

  /** Why an index cannot be used, as the end of a sentence about it. */
  static final class Unusable extends Exception {
    private static final long serialVersionUID = 1;

    Unusable(String reason) {
      super(reason, null, false, false);
    }
  }

  private IndexFile() {}

  static Path beside(Path trace) {
    return trace.resolveSibling(trace.getFileName() + SUFFIX);
  }

  /**
   * Traces in different folders often have one name, so the index's name depends on the whole path.
   */
  static Path inFolder(Path folder, Path trace) {
    try {
      Path real = trace.toRealPath();
      String place = Integer.toHexString(checksum(real.toString()));
      return folder.resolve(real.getFileName() + "." + place + SUFFIX);
    } catch (IOException e) {
      throw IoFaults.reading(trace, e);
    }
  }

  static void write(ScanResult scan, TraceStamp stamp, OutputStream target) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream catalogue = new DataOutputStream(bytes);
    catalogue.writeUTF(version());
    catalogue.writeLong(stamp.size());
    catalogue.writeLong(stamp.modifiedNs());
    catalogue.writeLong(stamp.changedNs());
    catalogue.writeInt(checksum(scan.labels));
    try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(target, 1 << 20))) {
      ScanCodec.write(scan, out, catalogue);
      bytes.writeTo(out);
      out.writeInt(bytes.size());
      out.writeInt(BlockStore.checksum(bytes.toByteArray(), 0, bytes.size()));
      out.writeLong(SIGNATURE);
    }
  }

  /** The scan that the index holds. The caller closes its store. */
  static ScanResult read(Path index, Path trace) throws Unusable {
    if (!Files.isRegularFile(index)) {
      throw new Unusable("is not a plain file");
    }
    if (!Files.isReadable(index)) {
      throw new Unusable("cannot be read (permission denied)");
    }
    try {
      RandomAccessFile file = new RandomAccessFile(index.toFile(), "r");
      BlockStore store = BlockStore.reading(index, file);
      try {
        return read(new DataInputStream(new ByteArrayInputStream(catalogue(file))), trace, store);
      } catch (Unusable | IOException | RuntimeException e) {
        store.close();
        throw e;
      }
    } catch (IOException e) {
      throw new Unusable("cannot be read (" + IoFaults.reason(e) + ")");
    }
  }

  private static ScanResult read(DataInputStream in, Path trace, BlockStore store)
      throws IOException, Unusable {
    if (!in.readUTF().equals(version())) {
      throw new Unusable("is from another version of prvfuse");
    }
    TraceStamp then = new TraceStamp(in.readLong(), in.readLong(), in.readLong());
    TraceStamp now = TraceStamp.of(trace);
    TraceFiles files = new TraceFiles(trace);
    Labels labels = new Labels(Labels.linesOf(files.pcf()));
    // The labels decide what the scan keeps of some events.
    if (in.readInt() == checksum(labels)
        && then.size() == now.size()
        && then.modifiedNs() == now.modifiedNs()) {
      ScanResult scan = ScanCodec.read(in, files, labels, store);
      // A trace that was moved or restored keeps its date, but so can one that was overwritten.
      if ((now.changedNs() != 0 && now.changedNs() == then.changedNs()) || hasSameText(scan)) {
        return scan;
      }
    }
    throw new Unusable("is out of date");
  }

  private static byte[] catalogue(RandomAccessFile file) throws IOException, Unusable {
    long end = file.length() - TRAILER_BYTES;
    if (end >= 0) {
      ByteBuffer trailer = ByteBuffer.wrap(bytesAt(file, end, TRAILER_BYTES));
      int length = trailer.getInt();
      int checksum = trailer.getInt();
      if (trailer.getLong() == SIGNATURE
          && length >= 0
          && length <= Math.min(end, Runtime.getRuntime().maxMemory() / 4)) {
        byte[] catalogue = bytesAt(file, end - length, length);
        if (BlockStore.checksum(catalogue, 0, length) == checksum) {
          return catalogue;
        }
      }
    }
    throw new Unusable("is damaged");
  }

  private static byte[] bytesAt(RandomAccessFile file, long position, int length)
      throws IOException {
    byte[] bytes = new byte[length];
    file.seek(position);
    file.readFully(bytes);
    return bytes;
  }

  private static boolean hasSameText(ScanResult scan) {
    Chunk text = new Chunk(0);
    try (TraceStream stream = new TraceStream(scan.files.prv())) {
      for (TextSpan span : scan.spans) {
        text.growTo(span.length());
        text.bytes[span.length() - 1] = '\n';
        int inFile = span.length() - (span.unterminated() ? 1 : 0);
        if (stream.fill(text.bytes, 0, inFile) < inFile
            || BlockStore.checksum(text.bytes, 0, span.length()) != span.checksum()) {
          return false;
        }
      }
      // What follows the spans of a file that was cut off is not known.
      return !scan.cutOff && stream.fill(text.bytes, 0, 1) == 0;
    }
  }

  private static String version() {
    return Release.version() + " layout " + LAYOUT;
  }

  private static int checksum(Labels labels) {
    return checksum(String.join("\n", labels.lines()));
  }

  private static int checksum(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return BlockStore.checksum(bytes, 0, bytes.length);
  }
}
