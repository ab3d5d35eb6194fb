package io.prvfuse.paraver.internal.labels;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.paraver.internal.format.Limits;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the lines of a .pcf or .row, in UTF-8 or Latin-1 and with any line ending. */
public final class LabelFile {
  private LabelFile() {}

  /** The lines, with none that is only white space; none at all if there is no such file. */
  public static List<String> lines(Path file) {
    if (!Files.exists(file)) {
      return List.of();
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(Limits.LABEL_FILE_BYTES + 1);
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
    if (bytes.length > Limits.LABEL_FILE_BYTES) {
      throw new PrvfuseException(
          file,
          "a label file may hold at most " + (Limits.LABEL_FILE_BYTES >> 20) + " MiB.",
          "Check that it is the file that mpi2prv wrote.");
    }
    return decode(bytes).lines().map(line -> line.isBlank() ? "" : line).toList();
  }

  private static String decode(byte[] bytes) {
    if (bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE && (bytes[1] & 0xFE) == 0xFE) {
      return new String(bytes, StandardCharsets.UTF_16);
    }
    int from = TraceStream.byteOrderMarkLength(bytes, bytes.length);
    ByteBuffer text = ByteBuffer.wrap(bytes, from, bytes.length - from);
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(text).toString();
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, from, bytes.length - from, StandardCharsets.ISO_8859_1);
    }
  }
}
