package io.prvfuse.bench;

import io.prvfuse.otf2.internal.binary.Anchor;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.EventKind;
import io.prvfuse.otf2.internal.binary.FieldWriter;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.binary.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * Makes a large OTF2 archive from a small one whose locations are the ranks 0, 1, 2 and so on, and
 * whose messages use the world's communicator. It repeats the events in time, and copies the ranks.
 */
final class ArchiveEnlarger {
  private static final int FIRST_TOPOLOGY_KIND = 30;
  private static final int LAST_TOPOLOGY_KIND = 32;

  private final ArchiveFiles source;
  private final Anchor anchor;
  private final int ranks;
  private final int repeats;
  private final int copies;
  private final long[] events;
  private long lengthTicks;

  ArchiveEnlarger(Path archive, int repeats, int copies) {
    source = ArchiveFiles.find(archive);
    anchor = Anchor.read(source.anchor());
    ranks = (int) anchor.locations();
    this.repeats = repeats;
    this.copies = copies;
    events = new long[ranks];
  }

  /** Writes the archive. Its anchor comes last, so one that was broken off is made again. */
  void write(Path anchorFile) throws IOException {
    ArchiveFiles target = new ArchiveFiles(anchorFile);
    Files.createDirectories(target.folder());
    try (RecordReader in = RecordReader.ofDefinitions(source.definitions(), anchor)) {
      // The clock is the first definition.
      in.next();
      lengthTicks = in.skip("resolution").skip("start").number();
    }
    for (int rank = 0; rank < ranks * copies; rank++) {
      Files.write(target.definitions(rank), Files.readAllBytes(source.definitions(rank % ranks)));
      events[rank % ranks] = writeEvents(rank, target.events(rank));
    }
    long definitions = writeDefinitions(target.definitions());
    Anchor larger =
        new Anchor(
            anchor.version(),
            anchor.eventChunk(),
            anchor.definitionChunk(),
            (long) ranks * copies,
            definitions,
            anchor.texts(),
            anchor.properties(),
            anchor.traceId());
    Files.write(anchorFile, larger.toBytes());
  }

  private long writeEvents(int rank, Path file) throws IOException {
    try (OutputStream stream = Files.newOutputStream(file)) {
      RecordWriter out = new RecordWriter(file, stream, anchor.eventChunk(), true, false);
      long[] totals = new long[256];
      for (int repeat = 0; repeat < repeats; repeat++) {
        long[] before = totals.clone();
        try (RecordReader in = RecordReader.ofEvents(source.events(rank % ranks), anchor, false)) {
          for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
            out.at(in.ticks() + repeat * lengthTicks);
            switch (kind) {
              case EventKind.METRIC -> writeTotals(in, before, totals, out);
              case EventKind.MPI_SEND,
                  EventKind.MPI_ISEND,
                  EventKind.MPI_RECV,
                  EventKind.MPI_IRECV -> {
                out.fields().number(in.number() + rank - rank % ranks).rest(in);
                out.write(kind);
              }
              default -> out.copy(in);
            }
          }
        }
      }
      return out.finish();
    }
  }

  private static void writeTotals(RecordReader in, long[] before, long[] totals, RecordWriter out) {
    FieldWriter fields = out.fields().number(in.number());
    int size = in.oneByte();
    fields.oneByte(size);
    for (int i = 0; i < size; i++) {
      fields.oneByte(in.oneByte());
      totals[i] = before[i] + in.number();
      fields.number(totals[i]);
    }
    out.write(EventKind.METRIC);
  }

  private long writeDefinitions(Path file) throws IOException {
    try (OutputStream stream = Files.newOutputStream(file);
        RecordReader in = RecordReader.ofDefinitions(source.definitions(), anchor)) {
      RecordWriter out = new RecordWriter(file, stream, in);
      for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
        if (kind == DefinitionKind.CLOCK_PROPERTIES) {
          out.fields().number(in.number()).number(in.number()).number(in.number() * repeats);
          out.write(kind);
        } else if (kind == DefinitionKind.LOCATION_GROUP || kind == DefinitionKind.LOCATION) {
          writeRanks(kind, in, out);
        } else if (kind == DefinitionKind.GROUP) {
          writeGroup(in, out);
        } else if (kind < FIRST_TOPOLOGY_KIND || kind > LAST_TOPOLOGY_KIND) {
          out.copy(in);
        }
      }
      return out.finish();
    }
  }

  /** Writes all processes or all locations in place of the first, since ids must be in order. */
  private void writeRanks(int kind, RecordReader in, RecordWriter out) {
    if (in.number() != 0) {
      return;
    }
    long name = in.number();
    int type = in.oneByte();
    long node = in.number();
    for (int rank = 0; rank < ranks * copies; rank++) {
      FieldWriter fields = out.fields().number(rank).number(name).oneByte(type);
      if (kind == DefinitionKind.LOCATION) {
        fields.number(events[rank % ranks]).number(rank);
      } else {
        fields.number(node);
      }
      out.write(kind);
    }
  }

  private void writeGroup(RecordReader in, RecordWriter out) {
    FieldWriter fields = out.fields().number(in.number()).number(in.number()).oneByte(in.oneByte());
    int members = in.count();
    IntStream.range(0, members).forEach(member -> in.skip("member"));
    fields.number((long) members * copies);
    IntStream.range(0, members * copies).forEach(fields::number);
    fields.rest(in);
    out.write(DefinitionKind.GROUP);
  }
}
