package io.prvfuse.paraver.internal.text;

import io.prvfuse.paraver.internal.format.BadRecord;
import java.nio.charset.StandardCharsets;

/** Walks the fields of a record. The common case is short enough for the compiler to inline. */
public final class FieldCursor {
  private static final int SHOWN_CHARACTERS = 24;

  public byte[] bytes = {};
  public int lineStart;

  /** The position after the last field that was read. */
  public int at;

  /** Whether a line had white space at its end since this was last set to false. */
  public boolean sawTrailingSpace;

  /** Reads a colon and an unsigned number. */
  public long next() {
    return next(false);
  }

  /** Reads a colon and a number that may have a minus sign. */
  public long nextSigned() {
    return next(true);
  }

  private long next(boolean signed) {
    int from = at + 1;
    long word = DigitCodec.at(bytes, from);
    int digits = DigitCodec.digits(word);
    if ((digits & 7) == 0 || bytes[at] != ':') {
      return nextLong(signed);
    }
    at = from + digits;
    return DigitCodec.value(word, digits);
  }

  private long nextLong(boolean signed) {
    int from = at + 1;
    int digits = DigitCodec.plainDigits(bytes, from);
    if (digits == 0 || bytes[at] != ':') {
      return unusual(signed);
    }
    at = from + digits;
    return DigitCodec.value(bytes, from, digits);
  }

  public boolean hasNext() {
    return bytes[at] == ':';
  }

  /** Checks that the record ends here, and gives the start of the next line. */
  public int endLine() {
    return bytes[at] == '\n' ? at + 1 : endUntidyLine();
  }

  private int endUntidyLine() {
    int position = at;
    while (bytes[position] != '\n') {
      sawTrailingSpace = true;
      if (!isSpace(bytes[position++])) {
        throw hasNext()
            ? new BadRecord("the record has more fields than its kind allows.")
            : fault();
      }
    }
    return position + 1;
  }

  public static boolean isSpace(byte character) {
    return character == '\r' || character == ' ' || character == '\t';
  }

  private long unusual(boolean signed) {
    if (bytes[at] != ':') {
      throw fault();
    }
    return signed && bytes[at + 1] == '-' ? -digitByDigit(at + 2) : digitByDigit(at + 1);
  }

  private long digitByDigit(int from) {
    at = from;
    while (bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    try {
      return Long.parseUnsignedLong(
          new String(bytes, from, at - from, StandardCharsets.ISO_8859_1));
    } catch (NumberFormatException e) {
      throw at == from ? fault() : badNumber();
    }
  }

  private BadRecord fault() {
    if (bytes[at] != '\n' && bytes[at] != '\r') {
      return badNumber();
    }
    int fields = bytes[at - 1] == ':' ? field() - 1 : field();
    return new BadRecord(
        "the record ends after " + fields + (fields == 1 ? " field." : " fields."));
  }

  private BadRecord badNumber() {
    int from = at;
    while (from > lineStart && bytes[from - 1] != ':') {
      from--;
    }
    int end = at;
    while (bytes[end] != ':' && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    String text =
        new String(
            bytes, from, Math.min(end - from, SHOWN_CHARACTERS), StandardCharsets.ISO_8859_1);
    return new BadRecord(
        "field "
            + field()
            + " is \""
            + text.replaceAll("[^ -~]", "?")
            + "\", which is not a whole number of at most 64 bits.");
  }

  private int field() {
    int field = 1;
    for (int position = lineStart; position < at; position++) {
      field += bytes[position] == ':' ? 1 : 0;
    }
    return field;
  }
}
