package io.prvfuse.tables.internal.cells;

import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbered texts in UTF-8, in one array, since a table can have millions that never repeat. */
public final class Texts {
  /** Those of every column of numbers. */
  static final Texts NONE = new Texts(new byte[0]);

  private byte[] bytes;
  private final IntArrayList bounds = IntArrayList.of(0);

  Texts(byte[] bytes) {
    this.bytes = bytes;
  }

  public int size() {
    return bounds.size() - 1;
  }

  public String get(int index) {
    return new String(bytes, from(index), length(index), StandardCharsets.UTF_8);
  }

  /** The array in which the texts follow each other, which the caller must not change. */
  public byte[] array() {
    return bytes;
  }

  public int from(int index) {
    return bounds.getInt(index);
  }

  public int length(int index) {
    return from(index + 1) - from(index);
  }

  /** The length of all texts together. */
  private int bytes() {
    return bounds.getInt(size());
  }

  /** Adds a text, and gives its number. */
  int add(String text) {
    return begin(text.getBytes(StandardCharsets.UTF_8), 0);
  }

  /** Adds a text that ends in a positive number, without making a string of it. */
  int add(byte[] prefix, int number) {
    int digits = 0;
    for (int rest = number; rest > 0; rest /= 10) {
      digits++;
    }
    int index = begin(prefix, digits);
    int at = bytes();
    for (int rest = number; rest > 0; rest /= 10) {
      bytes[--at] = (byte) ('0' + rest % 10);
    }
    return index;
  }

  private int begin(byte[] start, int more) {
    int from = bytes();
    if (bytes.length - from < start.length + more) {
      bytes = Arrays.copyOf(bytes, 2 * from + start.length + more);
    }
    System.arraycopy(start, 0, bytes, from, start.length);
    bounds.add(from + start.length + more);
    return size() - 1;
  }

  String[] decoded() {
    return IntStream.range(0, size()).mapToObj(this::get).toArray(String[]::new);
  }

  void pack(ByteWriter out) {
    out.unsigned(bytes());
    out.append(bytes, bytes());
    out.unsigned(size());
    for (int index = 0; index < size(); index++) {
      out.unsigned(length(index));
    }
  }

  static Texts unpack(ByteReader in) {
    Texts texts = new Texts(in.bytes((int) in.unsigned()));
    int end = 0;
    for (long left = in.unsigned(); left > 0; left--) {
      end += (int) in.unsigned();
      texts.bounds.add(end);
    }
    return texts;
  }
}
