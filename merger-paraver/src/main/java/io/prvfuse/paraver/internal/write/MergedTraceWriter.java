package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.FileOutput;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.WriteOrder;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Writes a merged trace. Each thread's added records are packed as it is visited. Workers then
 * weave them into separate ranges of the base, and write each at its place in the file.
 */
public final class MergedTraceWriter implements Visit.Sink<MergedTraceWriter.Packed, List<Path>> {
  private static final int GZIP_LEVEL = 2;

  private final Queue<TextBuffer> spareBuffers = new ConcurrentLinkedQueue<>();
  private final FusedTable fused;
  private final Optional<Phasing> phasing;
  private final MergedTypes types;
  private final AddedSlots slots;
  private final TraceFiles files;
  private final Outputs outputs;
  private final BaseText base;
  private final BlockStore store;
  private final AddedEvents added;
  private final BitSet withOrigins = new BitSet();

  /** A thread's records, by the number of their sink, and its counters that got an origin event. */
  public record Packed(int sink, BitSet withOrigins) {}

  public MergedTraceWriter(
      FusedTable fused, Optional<Phasing> phasing, TraceFiles files, Outputs outputs) {
    this.phasing = phasing;
    this.files = files;
    this.outputs = outputs;
    this.fused = fused;
    types = new MergedTypes(fused);
    if (fused.threads().size() != types.base.threads().size()) {
      throw new PrvfuseException(
              "a merge of some of the ranks cannot be written as a trace.",
              "Write a table, or merge all ranks.")
          .mendedBy(Setting.RANKS);
    }
    if (phasing.isPresent() && types.base.labels().types().contains(EventTypes.CLUSTER)) {
      throw new PrvfuseException(
              types.base.path(),
              "this trace already has phases or clusters, as event type "
                  + EventTypes.CLUSTER
                  + ".",
              "Write the new phases to a table only, or take a base that has none.")
          .mendedBy(Setting.BASE);
    }

    slots = new AddedSlots(types);
    base = new BaseText(types.base);
    store = new BlockStore(fused.workspace().temporaryFolder());
    added = new AddedEvents(base.ranges, fused.threads().size(), store);
  }

  @Override
  public Packed take(BurstTable bursts) {
    AddedEvents.Sink sink = added.new Sink();
    int[] phases = phasing.map(known -> known.ofHeads(bursts)).orElse(new int[0]);
    return new Packed(
        sink.number, new AddedEventPacker(types, slots, (FusedBursts) bursts, phases, sink).pack());
  }

  @Override
  public long heldBytes(Packed thread) {
    return 100;
  }

  @Override
  public void add(Packed thread) {
    added.keep(thread.sink);
    withOrigins.or(thread.withOrigins);
  }

  @Override
  public List<Path> finish() {
    weave((FileOutput) outputs.open(files.prv()));
    close();
    outputs.write(files.pcf(), MergedLabels.pcf(types, withOrigins, phasing));
    outputs.write(files.row(), MergedLabels.row(types.base));
    return files.all();
  }

  @Override
  public void close() {
    spareBuffers.clear();
    try (store) {
      base.close();
    }
  }

  private void weave(FileOutput out) {
    byte[][] prefixes = fused.threads().stream().map(this::prefix).toArray(byte[][]::new);

    byte[] manifest =
        (String.join("\n", Manifest.format(types.provenance)) + "\n")
            .getBytes(StandardCharsets.UTF_8);
    boolean gzip = files.name().endsWith(".gz");
    Progress progress = fused.workspace().progress();
    progress.begin(
        "writing",
        base.ranges.stream().mapToLong(BaseText.Range::length).sum(),
        Progress.Unit.BYTES);
    WriteOrder turns = new WriteOrder();
    turns.forEach(
        base.ranges.size(),
        fused.workspace().threads(),
        range -> {
          AddedEventQueue queue = new AddedEventQueue(added.take(range), prefixes, slots);
          RangeWeaver weaver =
              new RangeWeaver(
                  types.base, base.ranges.get(range), base.read(range), queue, manifest);
          TextBuffer output = spareBuffers.poll();
          output = output == null ? new TextBuffer(2 * weaver.text.length) : output;
          boolean finished = next(weaver, output, gzip);
          turns.await(range);
          while (!finished) {
            out.write(output.bytes, 0, output.size);
            finished = next(weaver, output, gzip);
          }
          long position = out.reserve(output.size);
          turns.finish();
          out.writeAt(position, output.bytes, 0, output.size);
          spareBuffers.add(output);
          progress.advance(weaver.text.length);
          base.release(weaver.text);
        });
  }

  /** Fills the buffer with a range's next output, and tells whether that is the last of it. */
  private static boolean next(RangeWeaver weaver, TextBuffer output, boolean gzip) {
    output.size = 0;
    boolean finished = weaver.weave(output);
    if (gzip) {
      byte[] member = Gzip.member(output.bytes, output.size, GZIP_LEVEL);
      output.size = 0;
      output.append(member, 0, member.length);
    }
    return finished;
  }

  private byte[] prefix(ThreadId thread) {
    return ("2:" + types.base.cpu(thread) + ":" + thread.toString().replace('.', ':') + ":")
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
