package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.FileOutput;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.WriteOrder;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Writes a merged trace. Each thread's added records are packed first. Workers then weave them into
 * separate ranges of the base, and write each at its place in the file.
 */
public final class MergedTraceWriter {
  private static final int GZIP_LEVEL = 2;

  private final Queue<TextBuffer> spareBuffers = new ConcurrentLinkedQueue<>();
  private final FusedTable fused;
  private final MergedTypes types;

  public MergedTraceWriter(FusedTable fused) {
    this.fused = fused;
    types = new MergedTypes(fused);
    if (fused.threads().size() != types.base.threads().size()) {
      throw new PrvfuseException(
              "a merge of some of the ranks cannot be written as a trace.",
              "Write a table, or merge all ranks.")
          .mendedBy(Setting.RANKS);
    }
  }

  public void write(TraceFiles files, Outputs outputs) {
    Workspace workspace = fused.workspace();
    try (BlockStore store = new BlockStore(workspace.temporaryFolder());
        BaseText base = new BaseText(types.base)) {
      AddedEvents added = new AddedEvents(base.ranges, fused.threads().size(), store);
      pack(added);
      weave(base, added, files, (FileOutput) outputs.open(files.prv()));
    }
    outputs.write(files.pcf(), MergedLabels.pcf(types));
    outputs.write(files.row(), MergedLabels.row(types.base));
  }

  private void pack(AddedEvents added) {
    List<ThreadId> threads = fused.threads();
    Progress progress = fused.workspace().progress();
    progress.begin("fusing", threads.size(), Progress.Unit.THREADS);
    Parallel.forEach(
        threads.size(),
        fused.workspace().threads(),
        thread -> {
          new AddedEventPacker(types, fused.bursts(threads.get(thread)), added.new Sink(thread))
              .pack();
          progress.advance(1);
        });
  }

  private void weave(BaseText base, AddedEvents added, TraceFiles files, FileOutput out) {
    byte[][] prefixes = fused.threads().stream().map(this::prefix).toArray(byte[][]::new);
    long[] slotDigits =
        Arrays.stream(AddedEventPacker.slotTypes(types))
            .map(type -> DigitCodec.eightDigits((int) type))
            .toArray();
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
          AddedEventQueue queue = new AddedEventQueue(added.take(range), prefixes, slotDigits);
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
