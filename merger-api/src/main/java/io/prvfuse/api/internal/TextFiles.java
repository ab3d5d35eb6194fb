package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** Turns the bytes of a user's file into text, in whichever encoding it seems to be. */
public final class TextFiles {
  private static final int MOST_BYTES = 32 << 20;
  private static final int HEAD_BYTES = 1 << 20;

  private TextFiles() {}

  /** The text of a small file. */
  public static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new PrvfuseException(
            file, "this file may hold at most " + (MOST_BYTES >> 20) + " MiB.", "Check the path.");
      }
      StringWriter text = new StringWriter();
      decode(bytes, in).transferTo(text);
      return withoutMark(text.toString());
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  /** The text of a small file that a user typed. Unlike {@link #read}, it refuses binary data. */
  public static String readTyped(Path file) {
    String text = read(file);
    if (text.indexOf('\0') >= 0) {
      throw new PrvfuseException(
          file, "this is not a text file.", "Check the path, and save the file as plain text.");
    }
    return text;
  }

  /** The text of a stream of any length. Its first megabyte decides the encoding. */
  public static Reader reader(InputStream source) throws IOException {
    return decode(source.readNBytes(HEAD_BYTES), source);
  }

  /** Drops byte order marks, which remain in text that a caller of the library has read itself. */
  public static String withoutMark(String text) {
    return text.replace("\uFEFF", "");
  }

  /** The library's own readers would go through a whole file of samples once more, and slowly. */
  private static Reader decode(byte[] head, InputStream rest) throws IOException {
    String encoding = UniversalDetector.detectCharset(new ByteArrayInputStream(head));
    return new InputStreamReader(
        new UnicodeBOMInputStream(
            new SequenceInputStream(new ByteArrayInputStream(head), rest), true),
        Objects.requireNonNullElse(encoding, "UTF-8"));
  }
}
