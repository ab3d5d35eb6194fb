package io.prvfuse.cli.internal.option;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a small file that a user typed or saved, in UTF-8, UTF-16 or Windows' Latin-1. */
public final class TextFile {
  private static final int MOST_BYTES = 16 << 20;

  private TextFile() {}

  public static String read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MOST_BYTES + 1);
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
    String text = decode(bytes);
    if (bytes.length > MOST_BYTES || text.indexOf('\0') >= 0) {
      throw new PrvfuseException(
          file,
          "this is not a text file of at most " + (MOST_BYTES >> 20) + " MiB.",
          "Check the path, and save the file as plain text.");
    }
    return text;
  }

  private static String decode(byte[] bytes) {
    if (bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE && (bytes[1] & 0xFE) == 0xFE) {
      return new String(bytes, StandardCharsets.UTF_16);
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
