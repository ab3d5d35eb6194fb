package io.prvfuse.otf2.internal.binary;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An archive's .otf2 file, which says how the others are stored.
 *
 * @param version the trace format, and OTF2's major, minor and bugfix number
 * @param texts the machine, the creator and a description
 */
public record Anchor(
    List<Integer> version,
    int eventChunk,
    int definitionChunk,
    long locations,
    long definitions,
    List<String> texts,
    Map<String, String> properties,
    long traceId) {
  private static final String MAGIC = "OTF2";
  private static final int LAYOUT = 3;
  private static final int NEWEST_TRACE_FORMAT = 2;
  private static final int PLAIN_FILES = 1;
  private static final int SIONLIB = 2;
  private static final int NOT_COMPRESSED = 1;

  /** Reads the file, and refuses an archive that prvfuse cannot read. */
  public static Anchor read(Path file) {
    Fields in = fieldsOf(file);
    if (!readMagic(in)) {
      throw new PrvfuseException(
          file, "this is not the anchor file of an OTF2 archive.", "Name Score-P's traces.otf2.");
    }
    int layout = in.oneByte();
    List<Integer> version = List.of(in.oneByte(), in.oneByte(), in.oneByte(), in.oneByte());
    if (version.get(0) > NEWEST_TRACE_FORMAT) {
      throw new PrvfuseException(
          file,
          "OTF2 " + version.get(1) + "." + version.get(2) + " wrote this in a newer format.",
          "Use a newer prvfuse.");
    }
    int eventChunk = chunkSize(in);
    int definitionChunk = chunkSize(in);
    requirePlainFiles(file, in.oneByte(), in.oneByte());
    long locations = in.fixed(Long.BYTES);
    long definitions = in.fixed(Long.BYTES);
    List<String> texts = List.of(in.text(), in.text(), in.text());
    Map<String, String> properties = new LinkedHashMap<>();
    for (long left = layout > 1 ? in.fixed(Integer.BYTES) : 0; left > 0; left--) {
      properties.put(in.text(), in.text());
    }
    long traceId = layout > 1 ? in.fixed(Long.BYTES) : 0;
    return new Anchor(
        version, eventChunk, definitionChunk, locations, definitions, texts, properties, traceId);
  }

  /** Whether a file begins as an anchor does. */
  public static boolean begins(Path file) {
    return readMagic(fieldsOf(file));
  }

  /** The program that wrote the archive. */
  public String creator() {
    return texts.get(1);
  }

  /** The anchor of an archive that was made from this one. It is another trace, with its own id. */
  public Anchor derived(long newDefinitions, String property, String value) {
    Map<String, String> all = new LinkedHashMap<>(properties);
    all.put(property, value);
    long id = 31 * traceId + value.hashCode();
    return new Anchor(
        version, eventChunk, definitionChunk, locations, newDefinitions, texts, all, id);
  }

  /** The file's content. It announces no snapshots and no thumbnails. */
  public byte[] toBytes() {
    FieldWriter out = new FieldWriter(false).byteOrder().text(MAGIC).oneByte(LAYOUT);
    version.forEach(out::oneByte);
    out.fixed(eventChunk, Long.BYTES).fixed(definitionChunk, Long.BYTES);
    out.oneByte(PLAIN_FILES).oneByte(NOT_COMPRESSED);
    out.fixed(locations, Long.BYTES).fixed(definitions, Long.BYTES);
    texts.forEach(out::text);
    out.fixed(properties.size(), Integer.BYTES);
    properties.forEach((name, value) -> out.text(name).text(value));
    out.fixed(traceId, Long.BYTES).fixed(0, Integer.BYTES).fixed(0, Integer.BYTES);
    out.oneByte(Encoding.END_OF_FILE).oneByte(Encoding.END_OF_BUFFER).oneByte(0);
    return Arrays.copyOf(out.bytes, out.size);
  }

  private static Fields fieldsOf(Path file) {
    try (InputStream stream = Files.newInputStream(file)) {
      byte[] content = stream.readNBytes(Encoding.LARGEST_CHUNK);
      Fields fields = new Fields(file, Arrays.copyOf(content, content.length + Fields.SLACK));
      fields.end = content.length;
      return fields;
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  private static boolean readMagic(Fields in) {
    int zero = 2 + MAGIC.length();
    return in.end > zero && in.bytes[zero] == 0 && in.readByteOrder() && in.text().equals(MAGIC);
  }

  private static int chunkSize(Fields in) {
    long size = in.fixed(Long.BYTES);
    if (size < Encoding.SMALLEST_CHUNK || size > Encoding.LARGEST_CHUNK) {
      throw in.damaged("no chunk can have " + size + " bytes");
    }
    return (int) size;
  }

  private static void requirePlainFiles(Path file, int substrate, int compression) {
    if (substrate == SIONLIB) {
      throw new PrvfuseException(
          file,
          "this archive keeps its events in SIONlib containers, which prvfuse cannot read.",
          "Trace again with SCOREP_TRACING_USE_SION=false.");
    }
    if (substrate != PLAIN_FILES || compression != NOT_COMPRESSED) {
      throw new PrvfuseException(
          file,
          "this archive does not keep its events in plain, uncompressed files.",
          "Trace again with Score-P's default settings.");
    }
  }
}
