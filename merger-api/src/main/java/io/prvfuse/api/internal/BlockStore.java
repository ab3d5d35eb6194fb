package io.prvfuse.api.internal;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Keeps blocks of bytes: in memory while all stores together hold less than a share of the heap,
 * and beyond that in a temporary file. The file loses its name as soon as it is open, so that not
 * even a killed process leaves it behind. Safe for several threads. It uses no channel, since one
 * interrupted reader would close that for all.
 */
public final class BlockStore implements AutoCloseable {
  private static final long MEMORY_BUDGET = plannedHeap() * 2 / 5;
  private static final AtomicLong IN_MEMORY = new AtomicLong();

  private static final int SMALLEST_BLOCK = 512;
  private static final int LARGEST_BLOCK = 64 << 10;

  private final Path folder;
  private final long budget;
  private final List<Block> resident = new ArrayList<>();
  private @Nullable RandomAccessFile file;
  private long fileSize;
  private boolean closed;
  private boolean checksBlocks;

  /** A store that spills into the folder. */
  public BlockStore(Path folder) {
    this(folder, MEMORY_BUDGET);
  }

  BlockStore(Path folder, long budget) {
    this.folder = folder;
    this.budget = budget;
  }

  /**
   * A store of the blocks that a file already holds; see {@link #blockAt}. It takes over the file.
   */
  public static BlockStore reading(Path path, RandomAccessFile file) {
    BlockStore store = new BlockStore(path, 0);
    store.file = file;
    store.checksBlocks = true;
    return store;
  }

  /** The handle on a block of a store that is {@link #reading} a file. */
  public static Block blockAt(long position, int length, int checksum) {
    Block block = new Block(length);
    block.position = position;
    block.checksum = checksum;
    return block;
  }

  /**
   * The heap by which caches and workers are sized. The start script lets the heap grow far beyond
   * it, for the few jobs that cannot do with less.
   */
  public static long plannedHeap() {
    return Math.min(
        Runtime.getRuntime().maxMemory(), Long.getLong("prvfuse.plannedHeap", Long.MAX_VALUE));
  }

  /** What all stores together hold in memory. */
  public static long bytesInMemory() {
    return IN_MEMORY.get();
  }

  /** The CRC-32C of some bytes. */
  public static int checksum(byte[] bytes, int from, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, length);
    return (int) checksum.getValue();
  }

  /** A block of a store that is {@link #reading} a file cannot be read, or has changed. */
  public static final class DamagedBlock extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** A block size such that one block for each of the streams takes about the budget in all. */
  public static int blockBytes(int budgetBytes, int streams) {
    return Math.max(SMALLEST_BLOCK, Math.min(LARGEST_BLOCK, budgetBytes / Math.max(1, streams)));
  }

  /** The handle on stored bytes. */
  public static final class Block {
    private final int length;
    private long position;
    private int checksum;
    private byte @Nullable [] bytes;

    private Block(int length) {
      this.length = length;
    }
  }

  /** Stores a copy of the array's first bytes. */
  public Block put(byte[] bytes, int length) {
    Block block = new Block(length);
    if (IN_MEMORY.addAndGet(length) <= budget) {
      block.bytes = Arrays.copyOf(bytes, length);
      synchronized (this) {
        resident.add(block);
      }
      return block;
    }
    IN_MEMORY.addAndGet(-length);
    write(block, bytes);
    return block;
  }

  /** Moves what is in memory to the file. Nobody may be reading meanwhile. */
  public synchronized void spill() {
    while (!resident.isEmpty()) {
      Block block = resident.get(resident.size() - 1);
      write(block, Objects.requireNonNull(block.bytes));
      block.bytes = null;
      IN_MEMORY.addAndGet(-block.length);
      resident.remove(resident.size() - 1);
    }
  }

  private synchronized void write(Block block, byte[] bytes) {
    try {
      block.position = fileSize;
      fileAt(fileSize).write(bytes, 0, block.length);
      fileSize += block.length;
    } catch (IOException e) {
      throw fault(e);
    }
  }

  /** The stored bytes, which the caller must not change. */
  public byte[] get(Block block) {
    byte[] bytes = block.bytes;
    if (bytes != null) {
      return bytes;
    }
    bytes = new byte[block.length];
    try {
      synchronized (this) {
        fileAt(block.position).readFully(bytes);
      }
    } catch (IOException e) {
      throw checksBlocks ? new DamagedBlock() : fault(e);
    }
    if (checksBlocks && checksum(bytes, 0, bytes.length) != block.checksum) {
      throw new DamagedBlock();
    }
    return bytes;
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (Block block : resident) {
      IN_MEMORY.addAndGet(-block.length);
      block.bytes = null;
    }
    resident.clear();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw fault(e);
    }
  }

  private RandomAccessFile fileAt(long position) throws IOException {
    if (closed) {
      throw new IllegalStateException("the run is closed");
    }
    if (file == null) {
      Path path = Files.createTempFile(folder, ".prvfuse-", ".tmp");
      try {
        file = new RandomAccessFile(path.toFile(), "rw");
      } finally {
        Files.delete(path);
      }
    }
    file.seek(position);
    return file;
  }

  private PrvfuseException fault(IOException fault) {
    return new PrvfuseException(
            folder,
            "cannot keep a temporary file here: " + IoFaults.reason(fault) + ".",
            "Name a temporary folder with room for a third of the traces' size.")
        .mendedBy(Setting.TEMPORARY_FOLDER);
  }
}
