package io.prvfuse.api.internal;

import com.sigpwned.chardet4j.com.ibm.icu.text.CharsetDetector;
import com.sigpwned.chardet4j.io.BomAwareInputStream;
import io.prvfuse.api.PrvfuseException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Turns the bytes of a user's file into text. The file may be in Unicode or in windows-1252. */
public final class TextFiles {
  private static final int MOST_BYTES = 32 << 20;
  private static final int HEAD_BYTES = 1 << 20;

  /** ICU gives this much to an encoding for which it sees no evidence either way. */
  private static final int NO_EVIDENCE = 10;

  private TextFiles() {}

  /** The text of a small file. */
  public static String read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MOST_BYTES + 1);
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
    if (bytes.length > MOST_BYTES) {
      throw new PrvfuseException(
          file, "this file may hold at most " + (MOST_BYTES >> 20) + " MiB.", "Check the path.");
    }
    return withoutMark(new String(bytes, charset(bytes)));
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
    InputStream in = new BufferedInputStream(source);
    in.mark(HEAD_BYTES);
    Charset charset = charset(in.readNBytes(HEAD_BYTES));
    in.reset();
    return new InputStreamReader(BomAwareInputStream.detect(in), charset);
  }

  /** Drops byte order marks, which remain in text that a caller of the library has read itself. */
  public static String withoutMark(String text) {
    return text.replace("\uFEFF", "");
  }

  /** ICU tells other code pages apart by language, and labels and numbers are in no language. */
  private static Charset charset(byte[] bytes) {
    return Charset.forName(
        Stream.of(new CharsetDetector().setText(bytes).detectAll())
            .filter(
                match -> match.getName().startsWith("UTF") && match.getConfidence() > NO_EVIDENCE)
            .map(match -> match.getName())
            .findFirst()
            .orElse("windows-1252"));
  }
}
