package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.internal.bursts.Sites;
import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.otf2.internal.definitions.Region;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** The regions of the program that one thread is in. They are the callers of its MPI calls. */
final class CallStack {
  /** An exit looks this far for its entry, which may be missing if tracing was off. */
  private static final int FARTHEST_ENTRY = 64;

  private final Regions regions;
  private final ThreadEvents events;
  private final List<Regions.Known> frames = new ArrayList<>();
  private final Long2IntOpenHashMap siteOfStack = new Long2IntOpenHashMap();

  CallStack(Regions regions, ThreadEvents events) {
    this.regions = regions;
    this.events = events;
  }

  boolean isEmpty() {
    return frames.isEmpty();
  }

  boolean isInBarrier() {
    return !isEmpty() && frames.get(frames.size() - 1).region().role() == Region.Role.BARRIER;
  }

  void enter(long nowNs, Regions.Known region) {
    frames.add(region);
    events.enterFunction(nowNs, region.function());
  }

  /** Leaves a region, and those inside it whose exits were not recorded. */
  void leave(long nowNs, Regions.Known region) {
    int lowest = Math.max(0, frames.size() - FARTHEST_ENTRY);
    int entry = frames.size() - 1;
    while (entry >= lowest && frames.get(entry).id() != region.id()) {
      entry--;
    }
    while (entry >= lowest && frames.size() > entry) {
      frames.remove(frames.size() - 1);
      events.leaveFunction(nowNs);
    }
  }

  /** The site of a call that is made now. A hash of the stack spares most calls all strings. */
  int site(Regions.Known call) {
    int outermost = Math.max(0, frames.size() - Regions.MOST_CALLERS);
    long hash = call.id() + 1L;
    for (int frame = frames.size() - 1; frame >= outermost; frame--) {
      hash = HashCommon.mix(hash) + frames.get(frame).id() + 1;
    }
    int site = siteOfStack.get(hash);
    if (site == Sites.NONE) {
      List<String> callers = new ArrayList<>();
      for (int frame = frames.size() - 1; frame >= outermost; frame--) {
        callers.add(frames.get(frame).region().name());
      }
      site = regions.site(call, callers);
      siteOfStack.put(hash, site);
    }
    return site;
  }
}
