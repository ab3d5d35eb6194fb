package io.prvfuse.paraver.internal.format;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.ThreadKeys;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A trace's first line: its length, its time unit, and which threads it may hold. */
public final class Header {
  private static final String MAGIC = "#Paraver";

  private final Path file;
  private final String text;
  private int at;
  private final long unitNs;
  private final long endNs;

  // Tasks and threads are numbered densely over all applications; each list ends with the total.
  private final IntArrayList firstTaskOfApplication = IntArrayList.of(0);
  private final IntArrayList firstThreadOfTask = IntArrayList.of(0);
  private final IntArrayList nodeOfTask = new IntArrayList();
  private final int[] firstTask;
  private final int[] firstThread;
  private final long[] keys;

  public Header(Path file, String text) {
    this.file = file;
    this.text = text;
    if (text.indexOf('\r') >= 0) {
      throw new PrvfuseException(
          file, 1, "its lines end in a carriage return alone.", "Convert it with: tr '\\r' '\\n'");
    }
    at = text.indexOf(')') + 1;
    expect(':');
    long end = number();
    unitNs = unit();
    if (end > Limits.TIME_NS / unitNs) {
      throw malformed("the end time is too large");
    }
    endNs = end * unitNs;
    expect(':');
    skipResources();
    expect(':');
    long applications = number();
    for (long application = 0; application < applications; application++) {
      if (!accept(':')) {
        expect(',');
      }
      readApplication();
    }
    firstTask = firstTaskOfApplication.toIntArray();
    firstThread = firstThreadOfTask.toIntArray();
    keys = listThreads();
  }

  public static boolean startsIn(byte[] start) {
    return new String(start, StandardCharsets.ISO_8859_1).startsWith(MAGIC);
  }

  /** The line itself. */
  public String text() {
    return text;
  }

  public long unitNs() {
    return unitNs;
  }

  public long endNs() {
    return endNs;
  }

  /** The number of tasks of an application, which is numbered from 1. */
  public int tasks(int application) {
    return firstTask[application] - firstTask[application - 1];
  }

  public int tasks() {
    return nodeOfTask.size();
  }

  public int threads() {
    return keys.length;
  }

  /** A thread's dense index, or -1 if the header does not declare it. */
  public int indexOf(long application, long task, long thread) {
    if (application < 1 || application >= firstTask.length || task < 1 || thread < 1) {
      return -1;
    }
    int first = firstTask[(int) application - 1];
    if (task > firstTask[(int) application] - first) {
      return -1;
    }
    int denseTask = first + (int) task - 1;
    return thread > firstThread[denseTask + 1] - firstThread[denseTask]
        ? -1
        : firstThread[denseTask] + (int) thread - 1;
  }

  public int indexOf(ThreadId id) {
    return indexOf(id.application(), id.task(), id.thread());
  }

  /** The {@link ThreadKeys} key of a dense index. */
  public long key(int index) {
    return keys[index];
  }

  /** A declared thread's node, from 1; 0 where the trace has none. */
  public int node(ThreadId id) {
    return nodeOfTask.getInt(firstTask[id.application() - 1] + id.task() - 1);
  }

  private long[] listThreads() {
    LongArrayList all = new LongArrayList();
    for (int application = 1; application < firstTask.length; application++) {
      for (int task = firstTask[application - 1]; task < firstTask[application]; task++) {
        for (int thread = 1; thread <= firstThread[task + 1] - firstThread[task]; thread++) {
          all.add(ThreadKeys.of(application, task - firstTask[application - 1] + 1L, thread));
        }
      }
    }
    return all.toLongArray();
  }

  private long unit() {
    int from = at;
    while (at < text.length() && text.charAt(at) != ':') {
      at++;
    }
    return switch (text.substring(from, at)) {
      case "_ns" -> 1;
      case "_ms" -> 1_000_000;
      default -> 1_000;
    };
  }

  private void skipResources() {
    number();
    if (accept('(')) {
      at = Math.max(at, text.indexOf(')', at));
      expect(')');
    }
  }

  private void readApplication() {
    long tasks = number();
    if (tasks > Limits.THREADS - tasks() || firstTaskOfApplication.size() > Limits.THREADS) {
      throw tooManyThreads();
    }
    expect('(');
    for (long task = 0; task < tasks; task++) {
      if (task > 0 && !accept(',')) {
        throw malformed("it declares " + tasks + " tasks and lists " + task);
      }
      long threads = number();
      if (threads > Limits.THREADS - firstThreadOfTask.topInt()) {
        throw tooManyThreads();
      }
      expect(':');
      firstThreadOfTask.add(firstThreadOfTask.topInt() + (int) threads);
      nodeOfTask.add((int) Math.min(number(), Integer.MAX_VALUE));
    }
    accept(',');
    expect(')');
    firstTaskOfApplication.add(tasks());
    skipCommunicatorCount();
  }

  /**
   * Skips the {@code ,n} that counts communicators. If a bracket follows, n counts the next
   * application's tasks instead.
   */
  private void skipCommunicatorCount() {
    int end = at + 1;
    while (isDigit(end)) {
      end++;
    }
    if (text.startsWith(",", at) && end > at + 1 && !text.startsWith("(", end)) {
      at = end;
    }
  }

  private long number() {
    // ovni and Nanos6 pad numbers with zeros, so that they can fill them in at the end.
    while (text.startsWith("0", at) && isDigit(at + 1)) {
      at++;
    }
    int from = at;
    while (isDigit(at)) {
      at++;
    }
    if (at == from || at - from > 18) {
      throw malformed("a number is expected at column " + (from + 1));
    }
    return Long.parseLong(text, from, at, 10);
  }

  private boolean isDigit(int position) {
    return position < text.length() && text.charAt(position) >= '0' && text.charAt(position) <= '9';
  }

  private boolean accept(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char wanted) {
    if (!accept(wanted)) {
      throw malformed("'" + wanted + "' is expected at column " + (at + 1));
    }
  }

  private PrvfuseException malformed(String cause) {
    return new PrvfuseException(
        file, 1, "the header is damaged: " + cause + ".", "Run mpi2prv again.");
  }

  private PrvfuseException tooManyThreads() {
    return new PrvfuseException(
        file,
        1,
        "the header declares more tasks or threads than the limit of " + Limits.THREADS + ".",
        "If the header is right, cut the trace down to fewer tasks; else run mpi2prv again.");
  }
}
