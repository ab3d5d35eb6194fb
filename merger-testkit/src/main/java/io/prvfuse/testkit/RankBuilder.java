package io.prvfuse.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One rank of a {@link TraceBuilder}. Its clock starts at 0, and each call takes 100 ns. */
public final class RankBuilder {
  private static final long CALL_NS = 100;
  private static final long IN_CALL_COUNT = 7;
  private static final Map<String, String> CALLS =
      Map.ofEntries(
          Map.entry("MPI_Send", "50000001:1"),
          Map.entry("MPI_Recv", "50000001:2"),
          Map.entry("MPI_Isend", "50000001:3"),
          Map.entry("MPI_Irecv", "50000001:4"),
          Map.entry("MPI_Wait", "50000001:5"),
          Map.entry("MPI_Waitall", "50000001:6"),
          Map.entry("MPI_Waitany", "50000001:59"),
          Map.entry("MPI_Bcast", "50000002:7"),
          Map.entry("MPI_Barrier", "50000002:8"),
          Map.entry("MPI_Reduce", "50000002:9"),
          Map.entry("MPI_Allreduce", "50000002:10"),
          Map.entry("MPI_Comm_rank", "50000003:19"),
          Map.entry("MPI_Comm_dup", "50000003:22"),
          Map.entry("MPI_Comm_free", "50000003:25"),
          Map.entry("MPI_Init", "50000003:31"),
          Map.entry("MPI_Finalize", "50000003:32"),
          Map.entry("MPI_Test", "50000003:39"));

  private final TraceBuilder trace;
  private final int task;
  private final List<End> sends = new ArrayList<>();
  private final Map<String, List<End>> receives = new HashMap<>();
  private String node = "node1";
  private long now;
  private long leftCall;
  private long[] unread = {};

  /** One end of a message. */
  private record End(int peer, int tag, long bytes, long entry, long exit) {}

  RankBuilder(TraceBuilder trace, int task) {
    this.trace = trace;
    this.task = task;
  }

  /** Puts the rank on a node. */
  public RankBuilder node(String name) {
    node = name;
    return this;
  }

  /**
   * Works for a time, with one value for each counter; a negative one is missing. The next call or
   * failed poll reads them; work that follows other work is cut off from it by a sample.
   */
  public RankBuilder compute(long durationNs, long... counts) {
    if (unread.length > 0) {
      event("30000000:1" + takeRead());
    }
    now += durationNs;
    unread = counts.clone();
    return this;
  }

  /** Ends the burst's head with a poll that fails. */
  public RankBuilder failedPoll() {
    event("50000304:0" + takeRead());
    return this;
  }

  /** Makes an MPI call with no caller. */
  public RankBuilder call(String name) {
    return call(name, "");
  }

  /** Makes an MPI call from a function. */
  public RankBuilder call(String name, String caller) {
    String entry = Objects.requireNonNull(CALLS.get(name), name);
    state(leftCall, now, 1);
    state(now, now + CALL_NS, 15);
    event(entry + takeRead() + trace.callerEvent(caller));
    now += CALL_NS;
    long[] inCall = new long[trace.counterCount()];
    Arrays.fill(inCall, IN_CALL_COUNT);
    event(entry.replaceFirst(":.*", ":0") + trace.read(inCall));
    leftCall = now;
    return this;
  }

  /** Makes a call that sends a message. */
  public RankBuilder send(String name, int toTask, int tag, long bytes) {
    sends.add(new End(toTask, tag, bytes, now, now + CALL_NS));
    return call(name);
  }

  /** Makes a call that receives the next message of a task and tag. */
  public RankBuilder receive(String name, int fromTask, int tag) {
    receives
        .computeIfAbsent(fromTask + ":" + tag, channel -> new ArrayList<>())
        .add(new End(fromTask, tag, 0, now, now + CALL_NS));
    return call(name);
  }

  /** The rank's clock. */
  public long now() {
    return now;
  }

  String nodeName() {
    return node;
  }

  /** The records of the messages that this rank sent. One that nobody receives has none. */
  List<TraceBuilder.Line> messageLines(Map<Integer, RankBuilder> ranks) {
    List<TraceBuilder.Line> lines = new ArrayList<>();
    Map<String, Integer> sent = new HashMap<>();
    for (End send : sends) {
      RankBuilder peer = Objects.requireNonNull(ranks.get(send.peer()), "receiving rank");
      List<End> channel = peer.receives.getOrDefault(task + ":" + send.tag(), List.of());
      int index = sent.merge(send.peer() + ":" + send.tag(), 1, Integer::sum) - 1;
      if (index < channel.size()) {
        End receive = channel.get(index);
        String from = where() + send.entry() + ":" + send.exit();
        String to = peer.where() + receive.entry() + ":" + receive.exit();
        lines.add(
            new TraceBuilder.Line(
                send.exit(), "3" + from + to + ":" + send.bytes() + ":" + send.tag()));
      }
    }
    return lines;
  }

  private String takeRead() {
    String events = trace.read(unread);
    unread = new long[0];
    return events;
  }

  private void state(long begin, long end, int state) {
    if (end > begin) {
      trace.add(begin, "1" + where() + begin + ":" + end + ":" + state);
    }
  }

  private void event(String events) {
    trace.add(now, "2" + where() + now + ":" + events);
  }

  private String where() {
    return ":0:1:" + task + ":1:";
  }
}
