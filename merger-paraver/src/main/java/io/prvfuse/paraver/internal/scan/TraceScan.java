package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.paraver.internal.format.BadRecord;
import io.prvfuse.paraver.internal.format.Header;
import io.prvfuse.paraver.internal.format.TraceFiles;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.ShapeTable;
import io.prvfuse.paraver.internal.text.Chunk;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.TraceStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The scan of one trace. Workers claim chunks of the file in turn, read and parse them side by
 * side, and add them in the file's order, so that results and errors do not depend on the thread
 * count.
 */
final class TraceScan {
  // Adding a thread's part of a chunk to its tape misses the cache several times, so a chunk
  // should hold over a hundred lines of each thread.
  private static final int SMALLEST_CHUNK = 512 << 10;
  private static final int LARGEST_CHUNK = 4 << 20;
  private static final int CHUNK_BYTES_PER_THREAD = 16 << 10;
  private static final int FIRST_CHUNK = 64 << 10;

  private static final int PEEKED_BYTES = 64;

  final TraceFiles files;
  final ScanResult result;
  final TraceStream stream;

  /** The last line if it has no line feed. It is judged when all else is known. */
  volatile @Nullable Chunk unterminated;

  private final Progress progress;
  private final ReentrantLock reading = new ReentrantLock();
  private @Nullable Chunk first;
  private final int afterHeader;
  private final int chunkBytes;
  private volatile long unread;
  private volatile boolean exhausted;
  private int turn;
  private @Nullable Throwable failure;

  TraceScan(Path prv, ShapeTable shapes, Workspace workspace) {
    files = new TraceFiles(prv);
    progress = workspace.progress();
    stream = new TraceStream(prv);
    try {
      byte[] start = stream.peek(PEEKED_BYTES);
      if (!Header.startsIn(start)) {
        throw NotATrace.explain(files, start);
      }
      Chunk chunk = new Chunk(FIRST_CHUNK);
      stream.claim(chunk, FIRST_CHUNK);
      stream.complete(chunk);
      afterHeader = DigitCodec.lineFeed(chunk.bytes, 0) + 1;
      Header header =
          new Header(
              prv, new String(chunk.bytes, 0, afterHeader, StandardCharsets.ISO_8859_1).strip());
      first = chunk;
      chunkBytes =
          Math.max(
              SMALLEST_CHUNK, Math.min(LARGEST_CHUNK, header.threads() * CHUNK_BYTES_PER_THREAD));
      Labels labels = new Labels(Labels.linesOf(files.pcf()));
      result =
          new ScanResult(
              files, labels, shapes, header, new BlockStore(workspace.temporaryFolder()));
      result.fileSize = stream.size();
    } catch (RuntimeException e) {
      stream.close();
      throw e instanceof BadRecord bad ? bad.at(prv, 1) : e;
    }
    unread = stream.size();
  }

  ChunkParser newParser() {
    return new ChunkParser(result.header, result.labels, result.shapes);
  }

  boolean isExhausted() {
    return exhausted;
  }

  boolean isBeingRead() {
    return reading.isLocked();
  }

  long unreadBytes() {
    return unread;
  }

  /** Reads, parses and adds one chunk, if one is left. A fault is kept for {@link #rethrow}. */
  void step(Chunk buffer, ChunkParser parser) {
    Chunk chunk = buffer;
    Throwable fault = null;
    boolean filled = false;
    reading.lock();
    try {
      if (exhausted) {
        return;
      }
      chunk = first == null ? buffer : first;
      filled = first != null || stream.claim(buffer, chunkBytes);
      first = null;
      exhausted = !filled;
      long left = stream.size() - stream.position();
      progress.advance(unread - left);
      unread = left;
    } catch (RuntimeException | Error e) {
      fault = e;
      exhausted = true;
    } finally {
      reading.unlock();
    }
    parser.lines = 0;
    boolean parsed = fault == null && filled && !chunk.unterminated;
    try {
      if (parsed) {
        stream.complete(chunk);
        parser.parse(chunk, chunk.sequence == 0 ? afterHeader : 0);
      } else if (filled && chunk.sequence > 0) {
        keepLastLine(chunk);
      }
    } catch (RuntimeException | Error e) {
      fault = e;
    }
    addInTurn(chunk.sequence, parser, parsed, fault);
    if (fault == null && !filled && unterminated == null && !hasFailed()) {
      // All other chunks have had their turn. Of many runs, only a few are unfinished at a time.
      result.finish();
    }
  }

  /** Throws the file's first fault, if it had one. */
  synchronized void rethrow() {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  synchronized boolean hasFailed() {
    return failure != null;
  }

  /** Makes the workers leave the rest of the file. */
  void stop() {
    exhausted = true;
  }

  private void keepLastLine(Chunk chunk) {
    Chunk copy = new Chunk(chunk.length);
    System.arraycopy(chunk.bytes, 0, copy.bytes, 0, chunk.length);
    copy.length = chunk.length;
    copy.unterminated = true;
    unterminated = copy;
  }

  private synchronized void addInTurn(
      int sequence, ChunkParser parser, boolean parsed, @Nullable Throwable fault) {
    try {
      while (turn != sequence && failure == null) {
        wait();
      }
      if (failure == null && fault != null) {
        failure =
            fault instanceof BadRecord bad
                ? bad.at(files.prv(), result.lines + parser.lines + 1)
                : fault;
      } else if (failure == null && parsed) {
        result.add(parser);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failure = new PrvfuseException(files.prv(), "reading was interrupted.", "Start it again.");
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    if (failure != null) {
      stop();
    }
    turn++;
    notifyAll();
  }
}
