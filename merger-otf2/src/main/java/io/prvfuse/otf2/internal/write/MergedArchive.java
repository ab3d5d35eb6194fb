package io.prvfuse.otf2.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.FieldWriter;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.binary.RecordWriter;
import io.prvfuse.otf2.internal.read.Archive;
import io.prvfuse.otf2.internal.read.Otf2Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Writes a merged archive. Each thread has files of its own, so a worker writes them while it holds
 * the thread. The definitions come last, because they give each location's number of events.
 */
public final class MergedArchive implements Visit.Sink<MergedArchive.Written, List<Path>> {
  private final FusedTable fused;
  private final Archive base;
  private final ArchiveFiles files;
  private final Outputs outputs;
  private final ArchiveFolder folder;
  private final AddedMetrics added;
  private final Map<Long, Long> eventsOfLocation = new ConcurrentHashMap<>();
  private boolean hasFilledCounters;

  /** What the definitions must know of a thread's files. */
  public record Written(long location, long events, boolean hasFilledCounters) {}

  /** A writer of a merge whose base is an archive. */
  public MergedArchive(FusedTable fused, ArchiveFiles files, Outputs outputs) {
    if (!(fused.base() instanceof Otf2Run run)) {
      throw new PrvfuseException(
          fused.base().path(),
          "this run is not an OTF2 archive, so its merge cannot be written as one.",
          "Write the merge in the format of its runs, or as a table.");
    }
    if (fused.threads().size() != run.threads().size()) {
      throw new PrvfuseException(
              "a merge of some of the ranks cannot be written as an archive.",
              "Write a table, or merge all ranks.")
          .mendedBy(Setting.RANKS);
    }
    this.fused = fused;
    this.files = files;
    this.outputs = outputs;
    base = run.archive();
    ArchiveFolder.requireReplaceable(files);
    folder = new ArchiveFolder(files, outputs);
    added = new AddedMetrics(fused);
  }

  /** Checks now that an archive can be written. The anchor appears last of its files. */
  public static void reserve(ArchiveFiles files, Outputs outputs) {
    ArchiveFolder.requireReplaceable(files);
    outputs.reserve(files.anchor());
    outputs.reserve(files.definitions());
    outputs.reserveFolder(files.folder());
  }

  @Override
  public Written take(BurstTable table) {
    BurstColumns bursts = (BurstColumns) table;
    long[][] own = ((BurstColumns) ((FusedBursts) table).base()).pieces.counts;
    IntStream filled =
        IntStream.range(0, own.length)
            .filter(counter -> !Arrays.equals(own[counter], bursts.pieces.counts[counter]))
            .map(counter -> added.commonClasses + counter);
    int[] classes = IntStream.concat(IntStream.range(0, added.commonClasses), filled).toArray();
    long location = base.threads.location(table.thread());
    long events = new LocationWriter(base, added, location, folder).weave(bursts, classes);
    return new Written(location, events, classes.length > added.commonClasses);
  }

  @Override
  public long heldBytes(Written thread) {
    return 0;
  }

  @Override
  public void add(Written thread) {
    eventsOfLocation.put(thread.location(), thread.events());
    hasFilledCounters |= thread.hasFilledCounters();
  }

  @Override
  public List<Path> finish() {
    List<Long> others =
        base.threads.announcedEvents().keySet().stream()
            .filter(location -> !eventsOfLocation.containsKey(location))
            .toList();
    Parallel.forEach(
        others.size(),
        fused.workspace().threads(),
        index -> {
          long location = others.get(index);
          eventsOfLocation.put(location, new LocationWriter(base, added, location, folder).copy());
        });
    String manifest = String.join(" ", Manifest.format(fused.provenance().orElseThrow()));
    try (OutputStream anchor = outputs.open(files.anchor())) {
      anchor.write(base.anchor.derived(writeDefinitions(), Archive.MANIFEST, manifest).toBytes());
    } catch (IOException e) {
      throw IoFaults.writing(files.anchor(), e);
    }
    return files.all();
  }

  private long writeDefinitions() {
    try (RecordReader in = RecordReader.ofDefinitions(base.files.definitions(), base.anchor)) {
      RecordWriter out =
          new RecordWriter(files.definitions(), outputs.open(files.definitions()), in);
      for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
        if (kind == DefinitionKind.LOCATION) {
          writeLocation(in, out);
        } else {
          out.copy(in);
        }
      }
      added.define(out, base.definitions, hasFilledCounters);
      return out.finish();
    }
  }

  private void writeLocation(RecordReader in, RecordWriter out) {
    long location = in.number();
    FieldWriter fields = out.fields().number(location).number(in.number()).oneByte(in.oneByte());
    in.skip("number of events");
    fields.number(eventsOfLocation.getOrDefault(location, 0L)).rest(in);
    out.write(DefinitionKind.LOCATION);
  }
}
