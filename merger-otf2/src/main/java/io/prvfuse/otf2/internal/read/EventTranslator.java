package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.bursts.Messages;
import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.otf2.internal.binary.EventKind;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.definitions.Clock;
import io.prvfuse.otf2.internal.definitions.LocalDefinitions;
import io.prvfuse.otf2.internal.definitions.Region;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells {@link ThreadEvents} what one location did.
 *
 * <p>OTF2 has no states, so they are worked out. A thread is Running unless it is in an MPI call or
 * a barrier, is not being traced, or is a worker that has nothing to do. A call is reported when it
 * is left, because only then is it known whether a test or probe has failed. Score-P does not
 * record whether a probe found a message, so every MPI_Iprobe is a failed poll, and the receive
 * after it ends the burst.
 */
final class EventTranslator {
  private static final long NEVER = -1;
  private static final int MEASUREMENT_OFF = 2;

  private final Regions regions;
  private final ThreadEvents events;
  private final LocalDefinitions local;
  private final Clock clock;
  private final Readings readings;
  private final CallStack stack;
  private final Traffic traffic;
  private final boolean isMainThread;
  private final Int2ObjectMap<Regions.Known> regionOfId = new Int2ObjectOpenHashMap<>();
  private final Int2IntOpenHashMap siteOfContext = new Int2IntOpenHashMap();

  // The last entry, exit or sample.
  private long nowNs;
  private long ticks;

  private Regions.@Nullable Known call;
  private int callSite;
  private long callEntryNs;
  private boolean callCompletes;
  private boolean hasCalled;

  private boolean runsOutsideRegions;
  private boolean running;
  private long stateBeginNs = NEVER;
  private long flushEndNs;
  private long untracedSinceNs = NEVER;

  EventTranslator(
      Archive archive, ThreadId thread, Regions regions, ThreadEvents events, Messages messages) {
    this.regions = regions;
    this.events = events;
    local = archive.localDefinitions(archive.threads.location(thread));
    clock = local.newClock(archive.definitions);
    readings = new Readings(archive, local, events);
    stack = new CallStack(regions, events);
    traffic = new Traffic(new Communicators(archive, local, thread.task()), messages);
    isMainThread = thread.thread() == 1;
    runsOutsideRegions = isMainThread;
  }

  /** Reads all events, and gives the number of messages. */
  int translate(RecordReader in) {
    for (int kind = in.next(); kind != RecordReader.END; kind = in.next()) {
      if (kind == EventKind.METRIC) {
        readings.take(in);
      } else if (EventKind.followsMetrics(kind)) {
        ticks = in.ticks();
        nowNs = clock.advance(ticks);
        takeMoment(kind, in.id());
        readings.endMoment();
      } else if (kind == EventKind.BUFFER_FLUSH) {
        flush(clock.peek(in.ticks()), clock.peek(in.fixed(Long.BYTES)));
      } else if (kind == EventKind.MEASUREMENT_ON_OFF) {
        switchTracing(clock.advance(in.ticks()), in.oneByte() == MEASUREMENT_OFF);
      } else if (call != null) {
        takeInCall(kind, in);
      }
    }
    if (call != null) {
      events.enterCall(callEntryNs, callSite, call.region().callKind());
    }
    setRunning(false);
    switchTracing(nowNs, false);
    return traffic.count;
  }

  private void takeMoment(int kind, int id) {
    if (kind == EventKind.CALLING_CONTEXT_SAMPLE) {
      if (call == null) {
        endPiece(false);
      }
      return;
    }
    boolean hasContext = kind != EventKind.ENTER && kind != EventKind.LEAVE;
    int context = hasContext ? local.global(LocalDefinitions.Table.CALLING_CONTEXT, id) : 0;
    Regions.Known region = hasContext ? regions.inContext(context) : region(id);
    boolean enters = kind == EventKind.ENTER || kind == EventKind.CALLING_CONTEXT_ENTER;
    if (call != null) {
      // What a call does inside, such as a user's reduction, is part of the call.
      if (!enters && region.id() == call.id()) {
        leaveCall(call.region());
      }
    } else if (!region.region().isMpi()) {
      crossCode(region, enters);
    } else if (enters) {
      enterCall(region, hasContext ? site(context) : stack.site(region));
    } else {
      // Tracing began inside this call.
      endPiece(true);
      setRunning(false);
      beginBurst();
    }
  }

  private void takeInCall(int kind, RecordReader in) {
    switch (kind) {
      case EventKind.MPI_SEND, EventKind.MPI_ISEND -> traffic.send(in, callEntryNs);
      case EventKind.MPI_RECV, EventKind.MPI_IRECV ->
          traffic.receive(in, clock.peek(in.ticks()), kind == EventKind.MPI_IRECV);
      case EventKind.MPI_IRECV_REQUEST -> traffic.post(in, clock.peek(in.ticks()));
      case EventKind.MPI_REQUEST_CANCELLED -> traffic.cancel(in);
      case EventKind.MPI_COLLECTIVE_END -> traffic.endCollective(in);
      case EventKind.MPI_ISEND_COMPLETE,
          EventKind.NON_BLOCKING_COLLECTIVE_COMPLETE,
          EventKind.RMA_GROUP_SYNC,
          EventKind.RMA_OP_COMPLETE_NON_BLOCKING,
          EventKind.RMA_OP_COMPLETE_REMOTE,
          EventKind.IO_OPERATION_COMPLETE,
          EventKind.IO_OPERATION_CANCELLED -> {
        // These only show that a test has succeeded.
      }
      default -> {
        return;
      }
    }
    callCompletes = true;
  }

  private void crossCode(Regions.Known region, boolean enters) {
    if (region.region().role() != Region.Role.ARTIFICIAL) {
      if (enters) {
        stack.enter(nowNs, region);
      } else {
        stack.leave(nowNs, region);
      }
    }
    boolean changes = running != shouldRun();
    endPiece(changes);
    if (changes) {
      setRunning(!running);
      if (running) {
        readings.reportMarks(nowNs);
      }
    }
  }

  private void enterCall(Regions.Known region, int site) {
    endPiece(true);
    setRunning(false);
    call = region;
    hasCalled = true;
    callSite = site;
    callEntryNs = nowNs;
    callCompletes = region.region().role() != Region.Role.POLL;
    runsOutsideRegions |= stack.isEmpty();
    traffic.beginCall();
    if (!callCompletes) {
      readings.reportMarks(nowNs);
    }
  }

  private void leaveCall(Region region) {
    call = null;
    if (!callCompletes) {
      events.failedPoll(callEntryNs, 0);
      endPiece(true);
      setRunning(shouldRun());
      readings.reportMarks(nowNs);
      return;
    }
    events.enterCall(callEntryNs, callSite, region.callKind());
    if (region.role() == Region.Role.COLLECTIVE && traffic.communicatorKey != 0) {
      events.communicator(traffic.communicatorKey);
      events.callBytes(traffic.collectiveBytes);
    }
    readings.drop(nowNs, ticks);
    beginBurst();
  }

  private void beginBurst() {
    events.leaveCall(nowNs);
    setRunning(shouldRun());
    readings.reportMarks(nowNs);
  }

  /**
   * Ends a piece if the counters allow it, and always where the state ends. A stretch that is too
   * short for the clock gives its counts to the next piece of its state, and never to the last
   * piece of another.
   */
  private void endPiece(boolean endsState) {
    if (nowNs > stateBeginNs) {
      if (endsState || readings.allowCut(ticks)) {
        readings.report(nowNs, ticks);
      }
    } else if (endsState) {
      readings.drop(nowNs, ticks);
    }
  }

  private boolean shouldRun() {
    return untracedSinceNs == NEVER
        && (stack.isEmpty() ? runsOutsideRegions : !stack.isInBarrier());
  }

  private void setRunning(boolean runs) {
    if (running) {
      events.running(Math.min(Math.max(stateBeginNs, flushEndNs), nowNs), nowNs);
    }
    running = runs;
    stateBeginNs = nowNs;
  }

  /**
   * The tracer writes its buffer, which is no work of the program's. No read marks that time, so it
   * stays in where the states are the bursts, and would split one.
   */
  private void flush(long beginNs, long endNs) {
    if (isMainThread && hasCalled) {
      if (running) {
        events.running(Math.min(Math.max(stateBeginNs, flushEndNs), beginNs), beginNs);
      }
      flushEndNs = Math.max(flushEndNs, Math.max(beginNs, endNs));
    }
  }

  private void switchTracing(long timeNs, boolean off) {
    if (off && untracedSinceNs == NEVER) {
      untracedSinceNs = timeNs;
      nowNs = timeNs;
      if (call != null) {
        // The exit of this call may never be recorded.
        callCompletes = true;
        leaveCall(call.region());
      } else {
        setRunning(false);
      }
    } else if (!off && untracedSinceNs != NEVER) {
      events.untraced(untracedSinceNs, timeNs);
      untracedSinceNs = NEVER;
      nowNs = timeNs;
      setRunning(call == null && shouldRun());
    }
  }

  private Regions.Known region(int id) {
    Regions.Known region = regionOfId.get(id);
    if (region == null) {
      region = regions.get(local.global(LocalDefinitions.Table.REGION, id));
      regionOfId.put(id, region);
    }
    return region;
  }

  private int site(int context) {
    return siteOfContext.computeIfAbsent(context, (IntUnaryOperator) regions::siteOfContext);
  }
}
