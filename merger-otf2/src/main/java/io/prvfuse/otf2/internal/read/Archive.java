package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.Provenance;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.otf2.internal.binary.Anchor;
import io.prvfuse.otf2.internal.binary.ArchiveFiles;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.definitions.Definitions;
import io.prvfuse.otf2.internal.definitions.LocalDefinitions;
import io.prvfuse.otf2.internal.definitions.Metrics;
import io.prvfuse.otf2.internal.definitions.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * An archive whose definitions are read and whose files are all there. It keeps no file open, and
 * no event in memory.
 */
public final class Archive {
  /** The property of the anchor file that holds a merge's manifest, with spaces between lines. */
  public static final String MANIFEST = "PRVFUSE::MERGE";

  private static final int MOST_COUNTERS = 1000;

  public final ArchiveFiles files;
  public final Anchor anchor;
  public final Definitions definitions;
  public final Threads threads;
  final Metrics metrics;
  final Optional<Provenance> provenance;
  final List<String> warnings = new ArrayList<>();

  private final boolean allowTruncated;
  private final Map<Long, Stamp> eventFiles = new HashMap<>();

  private long[] checksums = {};

  private record Stamp(long bytes, FileTime changed) {}

  /** Opens the archive that a user means by its anchor file or its folder. */
  public Archive(Path path, boolean allowTruncated) {
    this.allowTruncated = allowTruncated;
    files = ArchiveFiles.find(path);
    anchor = Anchor.read(files.anchor());
    requirePresent(files.definitions());
    definitions = new Definitions(files, anchor);
    threads = new Threads(definitions);
    String manifest = anchor.properties().getOrDefault(MANIFEST, "");
    provenance = Manifest.parse(files.anchor(), List.of(manifest.split(" ")));
    metrics = new Metrics(definitions, statusRuns());
    if (metrics.counters().size() > MOST_COUNTERS) {
      throw new PrvfuseException(
          files.definitions(),
          "the archive has over " + MOST_COUNTERS + " counters.",
          "Record fewer in each run.");
    }
    checkLocations();
  }

  /** The size of a location's events; 0 if it has no file of events. */
  public long bytes(long location) {
    Stamp stamp = eventFiles.get(location);
    return stamp == null ? 0 : stamp.bytes();
  }

  /** Opens the events of a location that has {@link #bytes}. */
  public RecordReader events(long location) {
    Path file = files.events(location);
    if (!stampOf(file).equals(eventFiles.get(location))) {
      throw new PrvfuseException(
          file, "the file has changed while prvfuse was working on it.", "Start again.");
    }
    return RecordReader.ofEvents(file, anchor, allowTruncated);
  }

  /** Reads a location's own definitions. */
  public LocalDefinitions localDefinitions(long location) {
    return new LocalDefinitions(files.definitions(location), anchor);
  }

  /** A checksum of all files. The first call reads them. */
  synchronized int checksum(int workers) {
    if (checksums.length == 0) {
      List<Path> all = new ArrayList<>(List.of(files.anchor(), files.definitions()));
      for (long location : new TreeSet<>(eventFiles.keySet())) {
        all.addAll(List.of(files.events(location), files.definitions(location)));
      }
      long[] sums = new long[all.size()];
      Parallel.forEach(sums.length, workers, file -> sums[file] = checksumOf(all.get(file)));
      checksums = sums;
    }
    return Arrays.hashCode(checksums);
  }

  List<Integer> statusRuns() {
    return provenance.map(Provenance::statusRuns).orElse(List.of());
  }

  /** Finds the faults of a copy that was broken off now, before the long work. */
  private void checkLocations() {
    List<Path> cutOff = new ArrayList<>();
    threads
        .announcedEvents()
        .forEach(
            (location, events) -> {
              if (events != 0 || Files.exists(files.events(location))) {
                checkLocation(location, cutOff);
              }
            });
    if (!cutOff.isEmpty()) {
      warnings.add(
          cutOff.get(0)
              + (cutOff.size() == 1 ? " is" : " and " + (cutOff.size() - 1) + " more files are")
              + " cut off. Only the events before the cut are used.");
    }
  }

  private void checkLocation(long location, List<Path> cutOff) {
    Path file = files.events(location);
    requirePresent(file);
    // Score-P always writes this file, and without it the ids in the events would be misread.
    if (anchor.creator().startsWith("Score-P")) {
      requirePresent(files.definitions(location));
    }
    eventFiles.put(location, stampOf(file));
    try (RecordReader in = events(location)) {
      if (!in.looksWhole()) {
        if (!allowTruncated) {
          throw in.cutOff();
        }
        cutOff.add(file);
      }
    }
  }

  private void requirePresent(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new PrvfuseException(
          file,
          "this file of the archive is missing.",
          "Copy the whole archive: %s, %s and the folder %s."
              .formatted(files.all().stream().map(Path::getFileName).toArray()));
    }
  }

  private static long checksumOf(Path file) {
    if (!Files.exists(file)) {
      return 0;
    }
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }

  private static Stamp stampOf(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return new Stamp(now.size(), now.lastModifiedTime());
    } catch (IOException e) {
      throw IoFaults.reading(file, e);
    }
  }
}
