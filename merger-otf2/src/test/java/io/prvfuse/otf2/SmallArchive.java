package io.prvfuse.otf2;

import io.prvfuse.otf2.internal.binary.Anchor;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.EventKind;
import io.prvfuse.otf2.internal.binary.FieldWriter;
import io.prvfuse.otf2.internal.binary.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An archive of one rank with what python3-otf2 cannot write: either byte order, mapping tables,
 * clock offsets, and records from a future version. Tests check it with otf2-print.
 */
final class SmallArchive {
  private static final int CHUNK = 256 << 10;
  private static final int UNKNOWN_KIND = 200;

  /** Each call has two events, two reads and a record of unknown kind. */
  static final int EVENTS_PER_CALL = 5;

  private final ArchiveFiles files;
  private final boolean bigEndian;

  private SmallArchive(Path folder, boolean bigEndian) {
    files = new ArchiveFiles(folder.resolve("traces.otf2"));
    this.bigEndian = bigEndian;
  }

  /** Call i lasts from tick 1000 i to 1000 i + 400, and the counter counts 3 for each tick. */
  static Path write(Path folder, boolean bigEndian, String counter, int calls) throws IOException {
    SmallArchive archive = new SmallArchive(folder, bigEndian);
    ArchiveFiles files = archive.files;
    Files.createDirectories(files.folder());
    archive.write(files.events(0), true, out -> events(out, calls));
    archive.write(files.definitions(0), false, SmallArchive::localDefinitions);
    long count = archive.write(files.definitions(), false, out -> definitions(out, counter, calls));
    List<String> texts = List.of("", "Score-P 8.4", "");
    Files.write(
        files.anchor(),
        new Anchor(List.of(2, 3, 0, 2), CHUNK, CHUNK, 1, count, texts, Map.of(), 1).toBytes());
    return files.anchor();
  }

  private long write(Path file, boolean hasEvents, Consumer<RecordWriter> records)
      throws IOException {
    try (OutputStream stream = Files.newOutputStream(file)) {
      RecordWriter out = new RecordWriter(file, stream, CHUNK, hasEvents, bigEndian);
      records.accept(out);
      return out.finish();
    }
  }

  private static void events(RecordWriter out, int calls) {
    for (int moment = 0; moment < 2 * calls; moment++) {
      long ticks = 1000L * (moment / 2) + 400 * (moment % 2);
      out.at(ticks);
      // The metric's local id is the one that a merge's first class gets in the whole archive.
      out.fields().number(1).oneByte(1).oneByte(4).number((1L << 40) + 3 * ticks);
      out.write(EventKind.METRIC);
      out.fields().number(9);
      out.write(moment % 2 == 0 ? EventKind.ENTER : EventKind.LEAVE);
      if (moment % 2 == 0) {
        out.fields().text("x".repeat(moment % 100 == 0 ? 300 : 3));
        out.write(UNKNOWN_KIND);
      }
    }
  }

  private static void localDefinitions(RecordWriter out) {
    out.fields().oneByte(3).number(1).oneByte(1).number(9).number(0);
    out.write(DefinitionKind.MAPPING_TABLE);
    out.fields().oneByte(5).number(2).oneByte(0).number(0).number(0);
    out.write(DefinitionKind.MAPPING_TABLE);
    long[][] offsets = {{0, 500}, {1000, 600}, {2000, -300}, {3000, -300}};
    for (long[] offset : offsets) {
      out.fields().fixed(offset[0], Long.BYTES).number(offset[1]).fixed(0, Long.BYTES);
      out.write(DefinitionKind.CLOCK_OFFSET);
    }
  }

  private static void definitions(RecordWriter out, String counter, int calls) {
    out.fields().number(500_000_000).number(500).number(1000L * calls);
    out.write(DefinitionKind.CLOCK_PROPERTIES);
    List<String> strings = List.of("", "MPI_Barrier", counter);
    for (int id = 0; id < strings.size(); id++) {
      out.fields().number(id).text(strings.get(id));
      out.write(DefinitionKind.STRING);
    }
    out.fields().number(0).number(0).number(0).number(-1);
    out.write(DefinitionKind.SYSTEM_TREE_NODE);
    out.fields().number(0).number(0).oneByte(1).number(0);
    out.write(DefinitionKind.LOCATION_GROUP);
    out.fields().number(0).number(0).oneByte(1).number((long) EVENTS_PER_CALL * calls).number(0);
    out.write(DefinitionKind.LOCATION);
    FieldWriter region = out.fields().number(0).number(1).number(0).oneByte(0).number(-1);
    region.number(0).number(0).number(1).oneByte(15).oneByte(4).number(0).text("a future field");
    out.write(DefinitionKind.REGION);
    FieldWriter member = out.fields().number(0).number(2).number(0).oneByte(1).oneByte(0);
    member.oneByte(4).oneByte(1).number(0).number(0);
    out.write(DefinitionKind.METRIC_MEMBER);
    out.fields().number(0).oneByte(1).number(0).oneByte(0).oneByte(2);
    out.write(DefinitionKind.METRIC_CLASS);
  }
}
