package io.prvfuse.otf2.internal.write;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.EventKind;
import io.prvfuse.otf2.internal.binary.FieldWriter;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.binary.RecordWriter;
import io.prvfuse.otf2.internal.definitions.Clock;
import io.prvfuse.otf2.internal.definitions.LocalDefinitions;
import io.prvfuse.otf2.internal.read.Archive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the two files of one location: the base's records, and the added metrics among them. */
final class LocationWriter {
  private static final LocalDefinitions.Table METRIC_IDS = LocalDefinitions.Table.METRIC;

  private final Archive base;
  private final AddedMetrics added;
  private final long location;
  private final LocalDefinitions local;
  private final ArchiveFolder folder;

  /** The id by which this location's events refer to the first added class. */
  private final int firstLocalId;

  LocationWriter(Archive base, AddedMetrics added, long location, ArchiveFolder folder) {
    this.base = base;
    this.added = added;
    this.location = location;
    this.folder = folder;
    local = base.localDefinitions(location);
    int highestMapped = local.pairs(METRIC_IDS).keySet().intStream().max().orElse(-1);
    firstLocalId = Math.max(base.definitions.freeMetricId(), highestMapped + 1);
  }

  /** Writes a location that has no bursts, and gives the number of its events. */
  long copy() {
    return write(new int[0], (ticks, isExit) -> new long[0]);
  }

  /**
   * Writes a thread, and gives the number of its events.
   *
   * @param classes the added classes that it gets
   */
  long weave(BurstColumns bursts, int[] classes) {
    Clock clock = local.newClock(base.definitions);
    AddedValues values =
        new AddedValues(
            bursts,
            Arrays.stream(classes).mapToObj(added.classes::get).flatMap(List::stream).toList());
    return write(classes, (ticks, isExit) -> values.at(clock.advance(ticks), isExit));
  }

  private interface Source {
    long[] at(long ticks, boolean isExit);
  }

  private long write(int[] classes, Source source) {
    copyDefinitions();
    if (base.bytes(location) == 0) {
      return 0;
    }
    try (RecordReader in = base.events(location)) {
      return folder.write(
          base.files.events(location),
          in,
          out -> {
            for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
              out.at(in.ticks());
              if (EventKind.followsMetrics(kind)) {
                boolean isExit = kind == EventKind.LEAVE || kind == EventKind.CALLING_CONTEXT_LEAVE;
                writeMetrics(classes, source.at(in.ticks(), isExit), out);
              }
              out.copy(in);
            }
          });
    }
  }

  private void writeMetrics(int[] classes, long[] values, RecordWriter out) {
    int next = 0;
    for (int index : classes) {
      int size = added.classes.get(index).size();
      FieldWriter fields = out.fields().number(firstLocalId + index).oneByte(size);
      for (int last = next + size; next < last; next++) {
        fields.oneByte(AddedMetrics.UINT64).number(values[next]);
      }
      out.write(EventKind.METRIC);
    }
  }

  /** The added classes keep their global ids, unless the location's table gives those a meaning. */
  private void copyDefinitions() {
    Path file = base.files.definitions(location);
    if (!Files.exists(file)) {
      return;
    }
    boolean needsPairs = firstLocalId != base.definitions.freeMetricId();
    try (RecordReader in = RecordReader.ofDefinitions(file, base.anchor)) {
      folder.write(
          file,
          in,
          out -> {
            for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
              if (needsPairs
                  && kind == DefinitionKind.MAPPING_TABLE
                  && in.oneByte() == METRIC_IDS.code) {
                writeTable(out);
              } else {
                out.copy(in);
              }
            }
          });
    }
  }

  private void writeTable(RecordWriter out) {
    Map<Integer, Integer> pairs = new TreeMap<>(local.pairs(METRIC_IDS));
    for (int index = 0; index < added.classes.size(); index++) {
      pairs.put(firstLocalId + index, base.definitions.freeMetricId() + index);
    }
    FieldWriter fields = out.fields().oneByte(METRIC_IDS.code).number(pairs.size());
    fields.oneByte(LocalDefinitions.SPARSE);
    pairs.forEach((localId, globalId) -> fields.number(localId).number(globalId));
    out.write(DefinitionKind.MAPPING_TABLE);
  }
}
