package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Series;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.Fingerprinted;
import io.prvfuse.api.internal.bursts.BurstCutter;
import io.prvfuse.api.internal.bursts.Sites;
import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadKeys;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.index.PackedTrace;
import io.prvfuse.paraver.internal.labels.CounterCatalog;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.labels.RowNames;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.scan.TextSpan;
import io.prvfuse.paraver.internal.tape.PackedMessages;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.Tape;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scanned trace: a tape for each thread, and what it takes to unpack one. */
public final class ParaverRun implements Run, Fingerprinted {
  private final TraceFiles files;
  private final Labels labels;
  private final RowNames rowNames;
  private final PackedTrace packed;
  private final ScanResult scan;
  private final Workspace workspace;
  private final CounterCatalog catalog;
  private final RecordShape[] shapes;
  private final boolean burstMode;
  private final boolean cut;
  private final boolean hasSamples;
  private final boolean firstFormat;
  private final ProgramThreads threads;
  private final Optional<Provenance> provenance;
  private final BurstCutter cutter;
  private final RecordMeaning.Step[][] meanings;
  private final List<String> warnings;

  public ParaverRun(PackedTrace packed, Workspace workspace) {
    this.packed = packed;
    scan = packed.scan;
    files = scan.files;
    labels = scan.labels;
    this.workspace = workspace;
    rowNames = new RowNames(Labels.linesOf(files.row()));
    threads = ProgramThreads.of(scan, rowNames);
    if (threads.recorded().isEmpty()) {
      throw new PrvfuseException(
          files.prv(),
          "the trace has a header and no states or events.",
          "Run mpi2prv again, and check its messages.");
    }

    Set<Long> measureTypes = scan.shapes.measureTypes();
    catalog = new CounterCatalog(files, labels, measureTypes);
    shapes = scan.shapes.resolve(catalog);
    cut = scan.isCut();
    hasSamples = measureTypes.stream().anyMatch(EventTypes::isUncore);
    burstMode =
        scan.shapes.any(
            (type, value) -> type == EventTypes.TRACING_MODE && value == EventTypes.BURST_MODE);
    // Tools that cut or filter a trace may drop its comments, but they copy its .pcf.
    provenance =
        Manifest.parse(files.prv(), scan.comments)
            .or(() -> Manifest.parse(files.pcf(), labels.lines()));
    firstFormat =
        Manifest.isFirstFormat(
            scan.comments.stream().anyMatch(Manifest::owns) ? scan.comments : labels.lines());
    Sites sites = new Sites();
    // The statuses in a trace of format 1 are those of heads that included unmarked waiting.
    meanings = new RecordMeaning(labels, sites, originCounters(), !firstFormat).of(shapes);
    cutter = new BurstCutter(sites, catalog.counters(), provenance, impossibleCount());
    warnings = TraceWarnings.of(scan, catalog, threads.program());
  }

  @Override
  public Path path() {
    return files.prv();
  }

  @Override
  public String format() {
    return "Paraver";
  }

  @Override
  public int ranks() {
    return threads.ranks();
  }

  @Override
  public List<ThreadId> threads() {
    return threads.program();
  }

  @Override
  public String node(ThreadId thread) {
    return rowNames.node(scan.header.indexOf(thread) < 0 ? 0 : scan.header.node(thread));
  }

  @Override
  public long durationNs() {
    return Math.max(scan.header.endNs(), scan.latestTime * unitNs());
  }

  @Override
  public OptionalLong epochNs() {
    return cut ? OptionalLong.empty() : scan.epochNs;
  }

  @Override
  public List<Counter> counters() {
    return catalog.counters();
  }

  @Override
  public BurstColumns bursts(ThreadId thread) {
    ThreadRecords records = events(thread);
    ThreadEvents events =
        cutter.newThread(thread, records.expectedBursts(), records.expectedReads());
    if (cut) {
      CutterZeros.remove(records);
      events.beginsMidRun();
    }
    CounterReads.normalise(records, counters().size());
    if (burstMode || BurstMode.showsIn(records)) {
      BurstMode.removeRunTotals(records, firstFormat);
      events.callsAreLeftOut();
    }
    new RecordTranslator(records, events, id -> scan.communicators.key(thread.application(), id))
        .translate(meanings);
    events.messages(
        packed.read(
            from -> new PackedMessages(tape(thread, from.messageTapes), from.store, scan.header)));
    BurstColumns bursts = cutter.cut(events);
    if (cut) {
      CutterZeros.forgetWorkBeforeCut(records, bursts);
    }
    return bursts;
  }

  @Override
  public List<Series> samples() {
    List<Series> series = new ArrayList<>();
    if (hasSamples) {
      threads
          .recorded()
          .forEach(thread -> series.addAll(UncoreSeries.of(thread, events(thread), labels)));
    }
    return series;
  }

  @Override
  public Optional<Provenance> provenance() {
    return provenance;
  }

  @Override
  public List<String> warnings() {
    return Stream.of(packed.warnings(), warnings, cutter.warnings(path()))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Workspace workspace() {
    return workspace;
  }

  @Override
  public void close() {
    packed.close();
  }

  @Override
  public int fingerprint() {
    return List.of(spans().stream().map(TextSpan::checksum).toList(), labels.lines(), rowLines())
        .hashCode();
  }

  public Labels labels() {
    return labels;
  }

  public List<String> rowLines() {
    return rowNames.lines();
  }

  public CounterCatalog catalog() {
    return catalog;
  }

  public long unitNs() {
    return scan.header.unitNs();
  }

  public long fileSize() {
    return scan.fileSize;
  }

  /** The chunks of the text that was used, in order. */
  public List<TextSpan> spans() {
    return scan.spans;
  }

  /** The {@link TextSpan#steps} of one of the {@link #spans}. */
  public ByteReader steps(int span) {
    return packed.read(from -> new ByteReader(from.store.get(from.spans.get(span).steps())));
  }

  public List<ThreadId> declaredThreads() {
    return IntStream.range(0, scan.header.threads())
        .mapToObj(index -> ThreadKeys.thread(scan.header.key(index)))
        .toList();
  }

  public long cpu(ThreadId thread) {
    return tape(thread, scan.tapes).cpu;
  }

  /** The thread's records, with their counter values as they were written. */
  public ThreadRecords events(ThreadId thread) {
    return packed.read(
        from -> new ThreadRecords(tape(thread, from.tapes), from.store, shapes, unitNs()));
  }

  /** The counter that each origin event of a merged trace speaks of, by the event's type. */
  private Map<Long, Integer> originCounters() {
    Map<String, Long> types = provenance.map(EventTypes::originTypes).orElse(Map.of());
    Map<Long, Integer> counters = new HashMap<>();
    for (int counter = 0; counter < counters().size(); counter++) {
      Long type = types.get(counters().get(counter).name());
      if (type != null) {
        counters.put(type, counter);
      }
    }
    return counters;
  }

  /**
   * The lowest count that is taken for a fault. A trace that has absurd values may have smaller
   * wrong ones too, so its limit is 1,000 events for each nanosecond of its length.
   */
  private long impossibleCount() {
    return scan.garbageValues == 0
        ? BurstCutter.IMPOSSIBLE_COUNT
        : Math.min(BurstCutter.IMPOSSIBLE_COUNT / 1000, Math.max(durationNs(), 1_000_000_000L))
            * 1000;
  }

  private Tape tape(ThreadId thread, @Nullable Tape[] tapes) {
    int index = scan.header.indexOf(thread);
    Tape tape = index < 0 ? null : tapes[index];
    if (tape == null) {
      return new Tape();
    }
    if (Math.max(tape.counts.values, Math.max(tape.counts.events, tape.counts.messages))
        > Integer.MAX_VALUE / 2) {
      throw new PrvfuseException(
          files.prv(),
          "thread " + thread + " has over a billion events.",
          "Cut the trace into shorter ones.");
    }
    return tape;
  }
}
