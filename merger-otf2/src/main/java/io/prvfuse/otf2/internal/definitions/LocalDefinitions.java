package io.prvfuse.otf2.internal.definitions;

import io.prvfuse.otf2.internal.binary.Anchor;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.RecordReader;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * What it takes to read one location's events: the global ids behind the ids that they use, and the
 * offsets of its clock.
 */
public final class LocalDefinitions {
  /** The kinds of id that prvfuse translates, with their numbers in a mapping table. */
  public enum Table {
    REGION(3),
    METRIC(5),
    COMMUNICATOR(6),
    CALLING_CONTEXT(10);

    /** The first field of the table's record. */
    public final int code;

    Table(int code) {
      this.code = code;
    }
  }

  /** The mode of a table that lists pairs of ids. The other mode lists the global ids in order. */
  public static final int SPARSE = 1;

  private final Int2ObjectMap<Int2IntMap> tables = new Int2ObjectOpenHashMap<>();
  private final LongArrayList measuredAt = new LongArrayList();
  private final LongArrayList offsets = new LongArrayList();

  /** Reads a location's file. OTF2 allows it to be absent, and then all ids are global. */
  public LocalDefinitions(Path file, Anchor anchor) {
    if (!Files.exists(file)) {
      return;
    }
    try (RecordReader in = RecordReader.ofDefinitions(file, anchor)) {
      for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
        if (kind == DefinitionKind.MAPPING_TABLE) {
          addTable(in.oneByte(), in);
        } else if (kind == DefinitionKind.CLOCK_OFFSET) {
          addOffset(in.fixed(Long.BYTES), in);
        }
      }
    }
  }

  /** The global id behind an id in an event. */
  public int global(Table table, int id) {
    return pairs(table).getOrDefault(id, id);
  }

  /** A table's global ids by local id. An id that it lacks is global already. */
  public Int2IntMap pairs(Table table) {
    return tables.getOrDefault(table.code, Int2IntMaps.EMPTY_MAP);
  }

  /** A clock for one pass over the location's events. */
  public Clock newClock(Definitions definitions) {
    return new Clock(definitions, measuredAt.toLongArray(), offsets.toLongArray());
  }

  private void addTable(int code, RecordReader in) {
    if (Arrays.stream(Table.values()).noneMatch(table -> table.code == code)) {
      return;
    }
    int size = in.count();
    boolean sparse = in.oneByte() == SPARSE;
    Int2IntMap pairs = new Int2IntOpenHashMap(size);
    for (int item = 0; item < size; item++) {
      pairs.put(sparse ? in.id() : item, in.id());
    }
    tables.put(code, pairs);
  }

  private void addOffset(long ticks, RecordReader in) {
    if (!measuredAt.isEmpty() && ticks <= measuredAt.topLong()) {
      throw in.damaged("the clock's offsets are not in the order of their times");
    }
    measuredAt.add(ticks);
    offsets.add(in.number());
  }
}
