package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.paraver.internal.format.Manifest;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Writes a merged trace. Each thread's added records are packed first. Workers then weave them into
 * separate ranges of the base, which are written in order.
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
      weave(base, added, files, outputs.open(files.prv()));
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

  private void weave(BaseText base, AddedEvents added, TraceFiles files, OutputStream out) {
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
    Parallel.inOrder(
        base.ranges.size(),
        fused.workspace().threads(),
        range -> {
          AddedEventQueue queue = new AddedEventQueue(added.take(range), prefixes, slotDigits);
          return next(
              new RangeWeaver(
                  types.base, base.ranges.get(range), base.read(range), queue, manifest),
              gzip);
        },
        first -> {
          for (Woven woven = first; !send(woven, files, out); ) {
            woven = next(first.weaver, gzip);
          }
          progress.advance(first.weaver.text.length);
          base.release(first.weaver.text);
        });
  }

  /** Some of a range's output, and whether it is the last of it. */
  private record Woven(RangeWeaver weaver, TextBuffer output, boolean finished) {}

  private Woven next(RangeWeaver weaver, boolean gzip) {
    TextBuffer output = spareBuffers.poll();
    output = output == null ? new TextBuffer(2 * weaver.text.length) : output;
    output.size = 0;
    boolean finished = weaver.weave(output);
    if (gzip) {
      byte[] member = Gzip.member(output.bytes, output.size, GZIP_LEVEL);
      output.size = 0;
      output.append(member, 0, member.length);
    }
    return new Woven(weaver, output, finished);
  }

  /** Writes the output, and tells whether its range is finished. */
  private boolean send(Woven woven, TraceFiles files, OutputStream out) {
    try {
      out.write(woven.output.bytes, 0, woven.output.size);
    } catch (IOException e) {
      throw IoFaults.writing(files.prv(), e);
    }
    spareBuffers.add(woven.output);
    return woven.finished;
  }

  private byte[] prefix(ThreadId thread) {
    return ("2:" + types.base.cpu(thread) + ":" + thread.toString().replace('.', ':') + ":")
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
