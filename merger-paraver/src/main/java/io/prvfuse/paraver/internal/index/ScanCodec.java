package io.prvfuse.paraver.internal.index;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.paraver.internal.format.Header;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.scan.TextSpan;
import io.prvfuse.paraver.internal.tape.RecordShape;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.tape.Tape;
import io.prvfuse.paraver.internal.tape.TapeCounts;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Turns a {@link ScanResult} into bytes and back. Its blocks go to one stream, thread by thread.
 * All else goes to a catalogue, which says where each block lies.
 */
final class ScanCodec {
  private final ScanResult scan;
  private final OutputStream blocks;
  private final DataOutput out;
  private long position;

  private ScanCodec(ScanResult scan, OutputStream blocks, DataOutput out) {
    this.scan = scan;
    this.blocks = blocks;
    this.out = out;
  }

  static void write(ScanResult scan, OutputStream blocks, DataOutput catalogue) throws IOException {
    new ScanCodec(scan, blocks, catalogue).write();
  }

  static ScanResult read(DataInput in, TraceFiles files, Labels labels, BlockStore store)
      throws IOException {
    ScanResult scan =
        new ScanResult(
            files, labels, new ShapeTable(), new Header(files.prv(), readText(in)), store);
    scan.fileSize = in.readLong();
    scan.cutOff = in.readBoolean();
    scan.lines = in.readLong();
    scan.latestTime = in.readLong();
    scan.recordsBeforeZero = in.readLong();
    scan.garbageValues = in.readLong();
    scan.firstGarbageLine = in.readLong();
    scan.epochNs = in.readBoolean() ? OptionalLong.of(in.readLong()) : OptionalLong.empty();
    for (int left = in.readInt(); left > 0; left--) {
      scan.comments.add(readText(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      scan.communicators.keys().put(in.readLong(), in.readLong());
    }
    for (int left = in.readInt(); left > 0; left--) {
      scan.shapes.intern(in.readLong(), readLongs(in), readLongs(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      scan.spans.add(
          new TextSpan(
              in.readInt(),
              in.readBoolean(),
              in.readInt(),
              in.readBoolean(),
              in.readInt(),
              in.readLong(),
              readBlock(in)));
    }
    Map<BitSet, BitSet> counterSets = new HashMap<>();
    for (int thread = 0; thread < scan.tapes.length; thread++) {
      scan.tapes[thread] = readTape(in, store, counterSets);
      scan.messageTapes[thread] = readTape(in, store, counterSets);
    }
    return scan;
  }

  private void write() throws IOException {
    writeText(scan.header.text());
    out.writeLong(scan.fileSize);
    out.writeBoolean(scan.cutOff);
    out.writeLong(scan.lines);
    out.writeLong(scan.latestTime);
    out.writeLong(scan.recordsBeforeZero);
    out.writeLong(scan.garbageValues);
    out.writeLong(scan.firstGarbageLine);
    out.writeBoolean(scan.epochNs.isPresent());
    if (scan.epochNs.isPresent()) {
      out.writeLong(scan.epochNs.getAsLong());
    }
    out.writeInt(scan.comments.size());
    for (String comment : scan.comments) {
      writeText(comment);
    }
    out.writeInt(scan.communicators.keys().size());
    for (var communicator : scan.communicators.keys().long2LongEntrySet()) {
      out.writeLong(communicator.getLongKey());
      out.writeLong(communicator.getLongValue());
    }
    var shapes = scan.shapes.byHash().long2ObjectEntrySet();
    out.writeInt(shapes.size());
    for (var entry : shapes) {
      RecordShape shape = entry.getValue();
      out.writeLong(entry.getLongKey());
      writeLongs(shape.measureTypes);
      writeLongs(shape.structure);
    }
    writeSpans(scan.spans);
    for (int thread = 0; thread < scan.tapes.length; thread++) {
      writeTape(scan.tapes[thread]);
      writeTape(scan.messageTapes[thread]);
    }
  }

  private void writeSpans(List<TextSpan> spans) throws IOException {
    out.writeInt(spans.size());
    for (TextSpan span : spans) {
      out.writeInt(span.length());
      out.writeBoolean(span.unterminated());
      out.writeInt(span.checksum());
      out.writeBoolean(span.untidy());
      out.writeInt(span.firstRecord());
      out.writeLong(span.latestTime());
      writeBlock(span.steps());
    }
  }

  private void writeTape(@Nullable Tape tape) throws IOException {
    out.writeBoolean(tape != null);
    if (tape == null) {
      return;
    }
    TapeCounts counts = tape.counts;
    out.writeLong(tape.cpu);
    out.writeLong(counts.events);
    out.writeLong(counts.values);
    out.writeLong(counts.running);
    out.writeLong(counts.messages);
    out.writeLong(counts.states);
    out.writeLong(counts.busyStates);
    out.writeLong(counts.runningTime);
    out.writeInt(counts.traits);
    writeLongs(counts.counterSets.toLongArray());
    out.writeInt(tape.blocks.size());
    for (BlockStore.Block block : tape.blocks) {
      writeBlock(block);
    }
  }

  private static @Nullable Tape readTape(
      DataInput in, BlockStore store, Map<BitSet, BitSet> counterSets) throws IOException {
    if (!in.readBoolean()) {
      return null;
    }
    Tape tape = new Tape();
    TapeCounts counts = tape.counts;
    tape.cpu = in.readLong();
    counts.events = in.readLong();
    counts.values = in.readLong();
    counts.running = in.readLong();
    counts.messages = in.readLong();
    counts.states = in.readLong();
    counts.busyStates = in.readLong();
    counts.runningTime = in.readLong();
    counts.traits = in.readInt();
    counts.counterSets = BitSet.valueOf(readLongs(in));
    for (int left = in.readInt(); left > 0; left--) {
      tape.blocks.add(readBlock(in));
    }
    tape.finish(store, counterSets);
    return tape;
  }

  private void writeBlock(BlockStore.Block block) throws IOException {
    byte[] bytes = scan.store.get(block);
    out.writeLong(position);
    out.writeInt(bytes.length);
    out.writeInt(BlockStore.checksum(bytes, 0, bytes.length));
    blocks.write(bytes);
    position += bytes.length;
  }

  private static BlockStore.Block readBlock(DataInput in) throws IOException {
    return BlockStore.blockAt(in.readLong(), in.readInt(), in.readInt());
  }

  private void writeLongs(long[] numbers) throws IOException {
    out.writeInt(numbers.length);
    for (long number : numbers) {
      out.writeLong(number);
    }
  }

  private static long[] readLongs(DataInput in) throws IOException {
    long[] numbers = new long[in.readInt()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = in.readLong();
    }
    return numbers;
  }

  private void writeText(String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
