package io.prvfuse.heuristics.internal.pairs;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.ByteWriter;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * All pairs between the base and one other run, packed. A stretch of bursts that follow each other
 * in both runs takes a few bytes, apart from its scores. Safe for several threads.
 */
public final class PairStore implements AutoCloseable {
  // Users need not close a fused table, and the memory of all stores is counted together.
  private static final Cleaner CLEANER = Cleaner.create();

  private final List<ThreadId> threads;
  private final BlockStore store;
  private final Cleaner.Cleanable release;
  private final Map<ThreadId, Packed> packed = new ConcurrentHashMap<>();
  private final Set<ThreadId> replaced = ConcurrentHashMap.newKeySet();

  private record Packed(
      int size, BlockStore.Block stretches, BlockStore.Block scores, ThreadFindings findings) {}

  public PairStore(List<ThreadId> threads, Path temporaryFolder) {
    this.threads = threads;
    store = new BlockStore(temporaryFolder);
    release = CLEANER.register(this, store::close);
  }

  /** The selected threads of the base. */
  public List<ThreadId> threads() {
    return threads;
  }

  /** Keeps a thread's first pairs. */
  public void put(ThreadId thread, ThreadPairs pairs) {
    ByteBuffer scores = ByteBuffer.allocate(Float.BYTES * pairs.size());
    scores.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(pairs.score);
    packed.put(
        thread,
        new Packed(
            pairs.size(),
            packStretches(pairs).drainTo(store),
            store.put(scores.array(), scores.capacity()),
            pairs.findings));
  }

  /** Keeps other pairs for a thread. */
  public void replace(ThreadId thread, ThreadPairs pairs) {
    put(thread, pairs);
    replaced.add(thread);
  }

  public boolean contains(ThreadId thread) {
    return packed.containsKey(thread);
  }

  public boolean wasReplaced(ThreadId thread) {
    return replaced.contains(thread);
  }

  /** Unpacks a thread's pairs, anew on each call. A thread that is not selected has no bursts. */
  public ThreadPairs pairs(ThreadId thread) {
    Packed entry = packed.get(thread);
    if (entry == null) {
      return new ThreadPairs(0);
    }
    ThreadPairs pairs = new ThreadPairs(entry.size());
    try {
      unpackStretches(new ByteReader(store.get(entry.stretches())), pairs);
      ByteBuffer.wrap(store.get(entry.scores()))
          .order(ByteOrder.LITTLE_ENDIAN)
          .asFloatBuffer()
          .get(pairs.score);
    } finally {
      Reference.reachabilityFence(this);
    }
    pairs.describe(entry.findings());
    return pairs;
  }

  /** Stores a thread's pairs for another process. */
  public void write(ThreadId thread, DataOutput out) throws IOException {
    Packed entry = Objects.requireNonNull(packed.get(thread));
    out.writeInt(entry.size());
    for (BlockStore.Block block : List.of(entry.stretches(), entry.scores())) {
      byte[] bytes = store.get(block);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    entry.findings().write(out);
  }

  /** Keeps what {@link #write} stored as a thread's first pairs. */
  public void read(ThreadId thread, DataInput in) throws IOException {
    packed.put(
        thread, new Packed(in.readInt(), readBlock(in), readBlock(in), ThreadFindings.read(in)));
  }

  private BlockStore.Block readBlock(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return store.put(bytes, bytes.length);
  }

  @Override
  public void close() {
    release.clean();
  }

  private static ByteWriter packStretches(ThreadPairs pairs) {
    ByteWriter out = new ByteWriter(64);
    int packedUpTo = 0;
    for (int from = 0; from < pairs.size(); ) {
      int end = from + 1;
      if (pairs.isPaired(from)) {
        while (end < pairs.size() && continuesStretch(pairs, end)) {
          end++;
        }
        out.unsigned(from - packedUpTo);
        out.unsigned(end - from);
        out.unsigned(pairs.sourceThread[from]);
        out.signed(pairs.sourceBurst[from] - from);
        out.unsigned(pairs.stage[from] << 3 | pairs.verdict[from]);
        packedUpTo = end;
      }
      from = end;
    }
    return out;
  }

  private static boolean continuesStretch(ThreadPairs pairs, int burst) {
    return pairs.sourceBurst[burst] == pairs.sourceBurst[burst - 1] + 1
        && pairs.sourceThread[burst] == pairs.sourceThread[burst - 1]
        && pairs.stage[burst] == pairs.stage[burst - 1]
        && pairs.verdict[burst] == pairs.verdict[burst - 1];
  }

  private static void unpackStretches(ByteReader in, ThreadPairs pairs) {
    int end = 0;
    while (in.hasMore()) {
      int from = end + (int) in.unsigned();
      end = from + (int) in.unsigned();
      int thread = (int) in.unsigned();
      int shift = (int) in.signed();
      int kind = (int) in.unsigned();
      for (int burst = from; burst < end; burst++) {
        pairs.sourceThread[burst] = thread;
        pairs.sourceBurst[burst] = burst + shift;
        pairs.stage[burst] = (byte) (kind >> 3);
        pairs.verdict[burst] = (byte) (kind & 7);
      }
    }
  }
}
