package io.prvfuse.api.internal;

import com.sigpwned.chardet4j.com.ibm.icu.text.CharsetDetector;
import com.sigpwned.chardet4j.com.ibm.icu.text.CharsetMatch;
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

  /**
   * ICU tells the other code pages apart by language. Labels and numbers are in no language, so it
   * is asked about Unicode only.
   */
  @SuppressWarnings("deprecation") // ICU marks the choice of candidates as internal.
  private static Charset charset(byte[] bytes) {
    CharsetDetector detector = new CharsetDetector().setText(bytes);
    for (String name : CharsetDetector.getAllDetectableCharsets()) {
      detector.setDetectableCharset(name, name.startsWith("UTF"));
    }
    CharsetMatch best = detector.detect();
    return Charset.forName(
        best != null && best.getConfidence() > NO_EVIDENCE ? best.getName() : "windows-1252");
  }
}
