package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.Release;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.pairs.ThreadMatcher;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The work of a split merge. A part does the step that takes each thread on its own. The join gets
 * the very state that a single merge has after that step, so it comes to the same result.
 *
 * <p>A stored part is a row of records, each with its length and checksum: what it is a part of,
 * the pairs of each run and thread, and the matchers' notes.
 */
public final class Parts {
  private static final int RECORD_HEAD = 2 * Integer.BYTES;

  private final MatchingPass whole;
  private final int count;
  private final BitSet read = new BitSet();
  private boolean joined;

  private interface Content {
    void write(DataOutput out) throws IOException;
  }

  public Parts(MergeInputs inputs, MergeSettings settings, int count) {
    whole = new MatchingPass(inputs, settings);
    this.count = count;
  }

  public RankRange ranks(int part) {
    if (part < 1 || part > count) {
      throw new IllegalArgumentException("the parts are numbered from 1 to " + count);
    }
    int size = 1 + Math.max(0, whole.inputs.base().run().ranks() - 1) / count;
    return new RankRange((part - 1) * size + 1, part * size);
  }

  public FusedTable fuse(int part, OutputStream out) throws IOException {
    MergeInputs all = whole.inputs;
    MatchingPass pass =
        new MatchingPass(
            new MergeInputs(all.base(), all.others(), threads(part), all.provenance()),
            whole.settings.forPart(ranks(part)));
    FusedTable fused = LazyFusedTable.of(pass, MatchingPass::runPart);
    try {
      writeRecord(out, record -> record.write(identity(part)));
      for (MatchedRun run : pass.runs) {
        for (ThreadId thread : fused.threads()) {
          writeRecord(out, record -> run.matching.write(thread, record));
        }
      }
      writeRecord(
          out,
          record -> {
            for (ThreadMatcher matcher : pass.matchers) {
              matcher.writeNotes(record);
            }
          });
      out.flush();
      return fused;
    } catch (IOException | RuntimeException failure) {
      fused.close();
      throw failure;
    }
  }

  public void read(int part, InputStream in) throws IOException {
    List<ThreadId> threads = threads(part);
    if (read.get(part)) {
      throw new IllegalStateException("part " + part + " was read before");
    }
    if (!Arrays.equals(readRecord(in, part).readAllBytes(), identity(part))) {
      throw new PrvfuseException(
          "part " + part + " was made from other runs, with other options or by another release.",
          "Run it again.");
    }
    for (MatchedRun run : whole.runs) {
      for (ThreadId thread : threads) {
        run.matching.read(thread, readRecord(in, part));
      }
    }
    // Notes add up, so they come last: a damaged part can then be read again.
    DataInputStream notes = readRecord(in, part);
    for (ThreadMatcher matcher : whole.matchers) {
      matcher.readNotes(notes);
    }
    read.set(part);
  }

  public FusedTable join() {
    if (joined || read.cardinality() < count) {
      throw new IllegalStateException("the parts are joined once, when all of them are read");
    }
    joined = true;
    return LazyFusedTable.of(whole, MatchingPass::join);
  }

  public boolean joinChanged(int part) {
    if (!joined) {
      throw new IllegalStateException("the parts are not joined yet");
    }
    List<ThreadId> threads = threads(part);
    return whole.settings.learnsFromAllThreads()
        || whole.runs.stream()
            .anyMatch(run -> threads.stream().anyMatch(run.matching::wasReplaced));
  }

  private List<ThreadId> threads(int part) {
    return whole.inputs.threads().stream().filter(ranks(part)::contains).toList();
  }

  /** No two recordings last equally many nanoseconds, so the duration tells runs apart. */
  private byte[] identity(int part) {
    MergeInputs inputs = whole.inputs;
    List<String> runs =
        Stream.concat(Stream.of(inputs.base()), inputs.others().stream())
            .map(other -> other.run().durationNs() + " " + other.run().threads().size())
            .toList();
    return (Release.version() + inputs.provenance() + ranks(part) + runs)
        .getBytes(StandardCharsets.UTF_8);
  }

  private static void writeRecord(OutputStream out, Content content) throws IOException {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    content.write(new DataOutputStream(buffer));
    byte[] bytes = buffer.toByteArray();
    int checksum = BlockStore.checksum(bytes, 0, bytes.length);
    out.write(ByteBuffer.allocate(RECORD_HEAD).putInt(bytes.length).putInt(checksum).array());
    out.write(bytes);
  }

  private static DataInputStream readRecord(InputStream in, int part) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(in.readNBytes(RECORD_HEAD));
    int length = head.remaining() == RECORD_HEAD ? head.getInt() : -1;
    byte[] bytes = in.readNBytes(Math.max(0, length));
    if (bytes.length != length || BlockStore.checksum(bytes, 0, length) != head.getInt()) {
      throw new PrvfuseException("part " + part + " is damaged.", "Run it again.");
    }
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }
}
