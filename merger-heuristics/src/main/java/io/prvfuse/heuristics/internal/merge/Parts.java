package io.prvfuse.heuristics.internal.merge;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.Fingerprinted;
import io.prvfuse.api.internal.Release;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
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
import org.jspecify.annotations.Nullable;

/**
 * The work of a split merge. A part does the step that takes each thread on its own. The join gets
 * the very state that a single merge has after that step, so it comes to the same result.
 *
 * <p>A stored part is a row of records, each with its length and checksum: what it is a part of,
 * the runs' fingerprints, the pairs of each run and thread, and the matchers' notes.
 */
public final class Parts {
  private static final int RECORD_HEAD = 2 * Integer.BYTES;

  private final MatchingPass whole;
  private final int count;
  private final BitSet read = new BitSet();
  private @Nullable LazyFusedTable joined;

  private interface Content {
    void write(DataOutput out) throws IOException;
  }

  public Parts(MergeInputs inputs, MergeSettings settings, int count) {
    whole = new MatchingPass(inputs, settings, true);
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
            whole.settings.forPart(ranks(part)),
            false);
    FusedTable fused = new LazyFusedTable(pass).matched();
    try {
      writeRecord(out, record -> record.write(identity(part)));
      for (Run run : runs()) {
        writeRecord(out, record -> record.write(fingerprint(run)));
      }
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
    for (Run run : runs()) {
      if (!Arrays.equals(readRecord(in, part).readAllBytes(), fingerprint(run))) {
        throw new PrvfuseException(
            "part " + part + " was made before " + run.path() + " or its labels changed.",
            "Run it again.");
      }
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

  /** The whole merge, whose first visit follows the work that moved. */
  public LazyFusedTable join() {
    if (joined != null || read.cardinality() < count) {
      throw new IllegalStateException("the parts are joined once, when all of them are read");
    }
    joined = new LazyFusedTable(whole);
    return joined;
  }

  public boolean joinChanged(int part) {
    if (joined == null) {
      throw new IllegalStateException("the parts are not joined yet");
    }
    joined.matched();
    return whole.settings.usesEstimator() || threads(part).stream().anyMatch(whole::hasMoved);
  }

  private List<ThreadId> threads(int part) {
    return whole.inputs.threads().stream().filter(ranks(part)::contains).toList();
  }

  private List<Run> runs() {
    return Stream.concat(Stream.of(whole.inputs.base()), whole.inputs.others().stream())
        .map(NumberedRun::run)
        .toList();
  }

  private byte[] identity(int part) {
    return (Release.version() + whole.inputs.provenance() + ranks(part))
        .getBytes(StandardCharsets.UTF_8);
  }

  /** No two recordings last equally many nanoseconds, so the duration alone tells runs apart. */
  private static byte[] fingerprint(Run run) {
    int content = run instanceof Fingerprinted read ? read.fingerprint() : 0;
    return (run.durationNs() + " " + run.threads().size() + " " + content)
        .getBytes(StandardCharsets.UTF_8);
  }

  /** The complement keeps a stretch of zeros from passing for empty records. */
  private static int checksum(byte[] bytes) {
    return ~BlockStore.checksum(bytes, 0, bytes.length);
  }

  private static void writeRecord(OutputStream out, Content content) throws IOException {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    content.write(new DataOutputStream(buffer));
    byte[] bytes = buffer.toByteArray();

    out.write(
        ByteBuffer.allocate(RECORD_HEAD).putInt(bytes.length).putInt(checksum(bytes)).array());
    out.write(bytes);
  }

  private static DataInputStream readRecord(InputStream in, int part) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(in.readNBytes(RECORD_HEAD));
    int length = head.remaining() == RECORD_HEAD ? head.getInt() : -1;
    byte[] bytes = in.readNBytes(Math.max(0, length));
    if (bytes.length != length || checksum(bytes) != head.getInt()) {
      throw new PrvfuseException("part " + part + " is damaged.", "Run it again.");
    }
    return new DataInputStream(new ByteArrayInputStream(bytes));
  }
}
