package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Series;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.Fingerprinted;
import io.prvfuse.api.internal.bursts.BurstCutter;
import io.prvfuse.api.internal.bursts.Messages;
import io.prvfuse.api.internal.bursts.Sites;
import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.otf2.internal.binary.RecordReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * An archive as a run. OTF2 stores each thread apart and in binary, so there is no packed copy: a
 * thread's bursts come straight from its file.
 */
public final class Otf2Run implements Run, Fingerprinted {
  private final Archive archive;
  private final Workspace workspace;
  private final List<ThreadId> threads;
  private final List<Counter> counters;
  private final Sites sites = new Sites();
  private final Regions regions;
  private final BurstCutter cutter;
  private final SendTimes sendTimes;

  /** The threads of a program are alike, so the last one says how much room the next one needs. */
  private volatile Density density = new Density(0, 0, 0);

  /** How many items a thread has for each byte of its file. */
  private record Density(double bursts, double pieces, double messages) {}

  /** Takes over an archive. */
  public Otf2Run(Archive archive, Workspace workspace) {
    this.archive = archive;
    this.workspace = workspace;
    threads =
        archive.threads.all().stream()
            .filter(thread -> archive.bytes(archive.threads.location(thread)) > 0)
            .toList();
    if (threads.isEmpty()) {
      throw new PrvfuseException(
          path(), "the archive has no events of a CPU thread.", "Trace the run again.");
    }
    counters = archive.metrics.counters();
    sendTimes = new SendTimes(archive, threads, workspace.threads());
    regions = new Regions(archive.definitions, sites);
    cutter = new BurstCutter(sites, counters, archive.provenance, BurstCutter.IMPOSSIBLE_COUNT);
  }

  /** About how much memory the longest thread of an archive takes while it is unpacked. */
  public static long largestUnpackedBytes(Archive archive) {
    return archive.threads.all().stream()
        .mapToLong(thread -> 4 * archive.bytes(archive.threads.location(thread)))
        .max()
        .orElse(0);
  }

  /** The files and definitions. */
  public Archive archive() {
    return archive;
  }

  @Override
  public Path path() {
    return archive.files.anchor();
  }

  @Override
  public String name() {
    return archive.files.name();
  }

  @Override
  public String format() {
    return "OTF2";
  }

  @Override
  public int ranks() {
    return archive.threads.ranks();
  }

  @Override
  public List<ThreadId> threads() {
    return threads;
  }

  @Override
  public String node(ThreadId thread) {
    String name = archive.threads.node(thread);
    return name.isEmpty() ? "1" : name;
  }

  @Override
  public long durationNs() {
    return archive.definitions.durationNs();
  }

  @Override
  public OptionalLong epochNs() {
    return archive.definitions.epochNs();
  }

  @Override
  public List<Counter> counters() {
    return counters;
  }

  @Override
  public BurstColumns bursts(ThreadId thread) {
    if (Collections.binarySearch(threads, thread) < 0) {
      return cutter.cut(cutter.newThread(thread, 0));
    }
    long location = archive.threads.location(thread);
    double bytes = archive.bytes(location);
    Density last = density;
    ThreadEvents events =
        cutter.newThread(thread, room(bytes * last.bursts()), room(bytes * last.pieces()));
    Messages messages = new Messages(room(bytes * last.messages()));
    messages.findSendTimesWith(columns -> sendTimes.fillIn(thread.task(), columns));
    events.messages(() -> messages);
    int count;
    try (RecordReader in = archive.events(location)) {
      count = new EventTranslator(archive, thread, regions, events, messages).translate(in);
    }
    BurstColumns bursts = cutter.cut(events);
    density = new Density(bursts.size / bytes, bursts.pieces.size / bytes, count / bytes);
    return bursts;
  }

  private static int room(double expected) {
    return (int) Math.min(1.1 * expected, 1 << 22);
  }

  @Override
  public List<Series> samples() {
    return List.of();
  }

  @Override
  public Optional<Provenance> provenance() {
    return archive.provenance;
  }

  @Override
  public List<String> warnings() {
    return Stream.concat(archive.warnings.stream(), cutter.warnings(path()).stream()).toList();
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public int fingerprint() {
    return archive.checksum(workspace.threads());
  }

  @Override
  public void close() {
    // A file is open only while its thread is unpacked.
  }
}
