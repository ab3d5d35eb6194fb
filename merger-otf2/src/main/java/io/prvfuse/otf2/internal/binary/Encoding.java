package io.prvfuse.otf2.internal.binary;

/**
 * The frame that all of OTF2's files share.
 *
 * <p>A file of definitions or events is a row of chunks of one size, of which only the last is
 * shorter. A chunk has a header, then whole records, then zeros. The header gives the byte order,
 * and the numbers of the chunk's first and last event. A record is its kind, the length of its
 * fields, and the fields; so a reader can skip kinds and fields that it does not know. Most numbers
 * are packed as a count of bytes followed by those bytes.
 */
final class Encoding {
  static final int END_OF_CHUNK = 0;
  static final int END_OF_BUFFER = 1;
  static final int END_OF_FILE = 2;
  static final int CHUNK_HEADER = 3;

  /** Among events, the time of the events that follow. */
  static final int TIMESTAMP = 5;

  /** Among events, further facts about the next one. */
  static final int ATTRIBUTE_LIST = 6;

  static final int BIG_ENDIAN = 0x23;
  static final int LITTLE_ENDIAN = 0x42;

  static final int HEADER_BYTES = 18;
  static final int TIMESTAMP_BYTES = 9;

  /** In place of a record's length, it says that the length follows in 8 bytes. */
  static final int LONG_LENGTH = 0xff;

  /** In place of a number's count of bytes, it stands for "undefined". */
  static final int ALL_ONES = 0xff;

  static final int SMALLEST_CHUNK = 256 << 10;
  static final int LARGEST_CHUNK = 16 << 20;

  private Encoding() {}
}
