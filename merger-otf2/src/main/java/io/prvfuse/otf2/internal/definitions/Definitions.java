package io.prvfuse.otf2.internal.definitions;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.otf2.internal.binary.Anchor;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.RecordReader;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * The global definitions that prvfuse needs, by id and as the file gives them. The other classes of
 * this package say what they mean.
 */
public final class Definitions {
  /** The id that refers to nothing. */
  static final int UNDEFINED = -1;

  static final int MPI_PARADIGM = 4;

  record Location(long id, int name, int type, long events, int group) {}

  record RegionRecord(int name, int role, int paradigm) {}

  record Group(LongArrayList members, int type, int paradigm, int flags) {}

  /** A communicator has one group, and an inter-communicator two. */
  record Comm(int group, int otherGroup) {}

  record Member(int name, int description, int type, int mode, double scale) {}

  record MetricClass(IntArrayList members, int occurrence) {}

  record Context(int region, int place, int parent) {}

  record Place(int file, long line) {}

  final Path file;
  final List<Location> locations = new ArrayList<>();
  final Int2IntMap nodeOfProcess = new Int2IntOpenHashMap();
  final Int2IntMap nameOfNode = new Int2IntOpenHashMap();
  final Map<Integer, RegionRecord> regions = new HashMap<>();
  final Map<Integer, Group> groups = new TreeMap<>();
  final Map<Integer, Comm> comms = new HashMap<>();
  final Map<Integer, Member> members = new TreeMap<>();
  final Map<Integer, MetricClass> classes = new TreeMap<>();

  /** The class of each metric instance that counts for the one location that records it. */
  final Int2IntMap classOfInstance = new Int2IntOpenHashMap();

  final Map<Integer, Context> contexts = new HashMap<>();
  final Map<Integer, Place> places = new HashMap<>();
  long ticksPerSecond;
  long firstTick;

  private final Map<Integer, String> strings = new HashMap<>();
  private long lengthTicks;
  private long epochNs = UNDEFINED;
  private int freeStringId;
  private int freeMemberId;
  private int freeMetricId;

  /** Reads an archive's global definitions. */
  public Definitions(ArchiveFiles files, Anchor anchor) {
    file = files.definitions();
    nodeOfProcess.defaultReturnValue(UNDEFINED);
    nameOfNode.defaultReturnValue(UNDEFINED);
    try (RecordReader in = RecordReader.ofDefinitions(file, anchor)) {
      for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
        add(kind, in);
      }
      if (in.records() != anchor.definitions()) {
        throw damaged(
            "there are %d definitions, and the anchor file expects %d"
                .formatted(in.records(), anchor.definitions()));
      }
    }
    if (ticksPerSecond <= 0) {
      throw damaged("no clock is defined");
    }
  }

  /** The length of the trace. */
  public long durationNs() {
    return Clock.toNs(lengthTicks, ticksPerSecond);
  }

  /** The trace's start in nanoseconds since 1970, which OTF2 can hold from version 3 on. */
  public OptionalLong epochNs() {
    return epochNs > 0 ? OptionalLong.of(epochNs) : OptionalLong.empty();
  }

  /** The id for a further string. */
  public int freeStringId() {
    return freeStringId;
  }

  /** The id for a further metric member. */
  public int freeMemberId() {
    return freeMemberId;
  }

  /** The id for a further metric class. */
  public int freeMetricId() {
    return freeMetricId;
  }

  String string(int id) {
    return id == UNDEFINED ? "" : required(strings, id, "string");
  }

  <T> T required(Map<Integer, T> definitions, int id, String kind) {
    T definition = definitions.get(id);
    if (definition == null) {
      throw damaged(kind + " " + Integer.toUnsignedString(id) + " is used but not defined");
    }
    return definition;
  }

  PrvfuseException damaged(String cause) {
    return new PrvfuseException(
        file, cause + ".", "Copy the whole archive again, or trace the run again.");
  }

  private void add(int kind, RecordReader in) {
    switch (kind) {
      case DefinitionKind.CLOCK_PROPERTIES -> addClock(in);
      case DefinitionKind.STRING -> addString(in.id(), in.text());
      case DefinitionKind.SYSTEM_TREE_NODE -> nameOfNode.put(in.id(), in.id());
      case DefinitionKind.LOCATION_GROUP -> addProcess(in.id(), in);
      case DefinitionKind.LOCATION ->
          locations.add(new Location(in.number(), in.id(), in.oneByte(), in.number(), in.id()));
      case DefinitionKind.REGION -> addRegion(in.id(), in.id(), in);
      case DefinitionKind.GROUP -> addGroup(in.id(), in);
      case DefinitionKind.METRIC_MEMBER -> addMember(in.id(), in.id(), in.id(), in);
      case DefinitionKind.METRIC_CLASS -> addClass(in.id(), in);
      case DefinitionKind.METRIC_INSTANCE -> addInstance(in.id(), in.id(), in.number(), in);
      case DefinitionKind.COMM, DefinitionKind.INTER_COMM -> addComm(kind, in.id(), in);
      case DefinitionKind.SOURCE_CODE_LOCATION ->
          places.put(in.id(), new Place(in.id(), in.number()));
      case DefinitionKind.CALLING_CONTEXT ->
          contexts.put(in.id(), new Context(in.id(), in.id(), in.id()));
      default -> {
        // No burst depends on the other kinds.
      }
    }
  }

  private void addClock(RecordReader in) {
    ticksPerSecond = in.number();
    firstTick = in.number();
    lengthTicks = in.number();
    epochNs = in.hasMore() ? in.number() : UNDEFINED;
  }

  private void addString(int id, String text) {
    strings.put(id, text);
    freeStringId = Math.max(freeStringId, id + 1);
  }

  private void addProcess(int id, RecordReader in) {
    in.skip("name").skipByte("type");
    nodeOfProcess.put(id, in.id());
  }

  private void addRegion(int id, int name, RecordReader in) {
    in.skip("description").skipByte("type of OTF2 1.0");
    in.skip("file").skip("first line").skip("last line").skip("mangled name");
    regions.put(id, new RegionRecord(name, in.oneByte(), in.oneByte()));
  }

  private void addGroup(int id, RecordReader in) {
    in.skip("name").skipByte("type of OTF2 1.0");
    LongArrayList items = new LongArrayList();
    for (int left = in.count(); left > 0; left--) {
      items.add(in.number());
    }
    groups.put(id, new Group(items, in.oneByte(), in.oneByte(), in.id()));
  }

  private void addMember(int id, int name, int description, RecordReader in) {
    int type = in.oneByte();
    int mode = in.oneByte();
    in.skipByte("type of the values");
    double scale = Math.pow(in.oneByte() == 0 ? 2 : 10, (double) in.number());
    members.put(id, new Member(name, description, type, mode, scale));
    freeMemberId = Math.max(freeMemberId, id + 1);
  }

  private void addClass(int id, RecordReader in) {
    IntArrayList items = new IntArrayList();
    for (int left = in.oneByte(); left > 0; left--) {
      items.add(in.id());
    }
    classes.put(id, new MetricClass(items, in.oneByte()));
    freeMetricId = Math.max(freeMetricId, id + 1);
  }

  private void addInstance(int id, int metricClass, long recorder, RecordReader in) {
    boolean isAboutALocation = in.oneByte() == 0;
    if (isAboutALocation && in.number() == recorder) {
      classOfInstance.put(id, metricClass);
    }
    freeMetricId = Math.max(freeMetricId, id + 1);
  }

  private void addComm(int kind, int id, RecordReader in) {
    in.skip("name");
    comms.put(id, new Comm(in.id(), kind == DefinitionKind.INTER_COMM ? in.id() : UNDEFINED));
  }
}
