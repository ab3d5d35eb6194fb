package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.format.ImpliedOrigin;
import io.prvfuse.paraver.internal.format.Manifest;
import io.prvfuse.paraver.internal.tape.ThreadEvents;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.Map;

/** Reads back what a merged trace says of its values: their statuses and their origins. */
final class MergeMarks {
  private final Provenance merge;
  private final int[][] providers;
  private final Long2IntOpenHashMap counterOfType = new Long2IntOpenHashMap();

  /** The counters that a run recorded, which leaves out the copies {@code NAME@N}. */
  private final int[] recorded;

  private interface MarkVisitor {
    void visit(int burst, Part part, long type, long value);
  }

  MergeMarks(Provenance merge, List<Counter> counters) {
    this.merge = merge;
    providers = Origins.providers(merge, counters);
    Map<String, Long> types = Manifest.originTypes(merge);
    for (int counter = 0; counter < counters.size(); counter++) {
      Long type = types.get(counters.get(counter).name());
      if (type != null) {
        counterOfType.put(type.longValue(), counter);
      }
    }
    recorded = counterOfType.values().toIntArray();
  }

  /** Gives a thread's bursts the marks that stand among its events. */
  void read(ThreadEvents events, BurstColumns bursts) {
    bursts.baseOfMerge = merge.baseRun();
    bursts.origins = new Origins(providers, bursts.size);
    // A thread of a cut trace may have lost all its status events.
    for (int run : merge.statusRuns()) {
      bursts.statuses.put(run, new byte[bursts.size]);
      bursts.tailStatuses.put(run, new byte[bursts.size]);
    }
    visit(
        events, bursts, (burst, part, type, value) -> setStatus(bursts, burst, part, type, value));
    for (int burst = 0; burst < bursts.size; burst++) {
      // An empty head has no marks of its own, and holds no value that could be an estimate.
      if (bursts.headEndNs(burst) == bursts.beginNs(burst)) {
        long ofBase = EventTypes.status(merge.baseRun());
        setStatus(bursts, burst, Part.HEAD, ofBase, Status.CONFIRMED.code());
      }
      implyOrigins(bursts, burst, Part.HEAD);
      if (bursts.hasTail(burst)) {
        implyTailStatuses(bursts, burst);
        implyOrigins(bursts, burst, Part.TAIL);
      }
    }
    visit(
        events, bursts, (burst, part, type, value) -> setOrigin(bursts, burst, part, type, value));
  }

  /** A mark stands at the start of its part. If several bursts start at once, it is the last's. */
  private static void visit(ThreadEvents events, BurstColumns bursts, MarkVisitor visitor) {
    int burst = 0;
    for (int event = 0; event < events.size && bursts.size > 0; event++) {
      if (!events.shape[event].hasMergeMarks) {
        continue;
      }
      long now = events.time[event];
      while (burst + 1 < bursts.size && bursts.beginNs(burst + 1) <= now) {
        burst++;
      }
      boolean atTail = bursts.hasTail(burst) && now == bursts.headEndNs(burst);
      if (atTail || now == bursts.beginNs(burst)) {
        long[] structure = events.shape[event].structure;
        for (int i = 0; i < structure.length; i += 2) {
          visitor.visit(burst, atTail ? Part.TAIL : Part.HEAD, structure[i], structure[i + 1]);
        }
      }
    }
  }

  private static void setStatus(BurstColumns bursts, int burst, Part part, long type, long code) {
    if (EventTypes.isStatus(type) && code >= 1 && code <= Status.UNMATCHED.code()) {
      Map<Integer, byte[]> byRun = part == Part.HEAD ? bursts.statuses : bursts.tailStatuses;
      byte[] codes = byRun.get((int) (type - EventTypes.BURST_ID));
      if (codes != null) {
        codes[burst] = (byte) code;
      }
    }
  }

  private void setOrigin(BurstColumns bursts, int burst, Part part, long type, long mark) {
    if (counterOfType.containsKey(type)) {
      int counter = counterOfType.get(type);
      for (int run : providers[counter]) {
        if (mark == run || mark == run + Origins.ESTIMATE) {
          bursts.origins.set(counter, burst, part, (int) mark);
        }
        // A later merge may estimate a value of a run whose status it cannot change any more.
        if (mark == run + Origins.ESTIMATE) {
          setStatus(bursts, burst, part, EventTypes.status(run), Status.ESTIMATED.code());
        }
      }
    }
  }

  private void implyOrigins(BurstColumns bursts, int burst, Part part) {
    for (int counter : recorded) {
      bursts.origins.set(counter, burst, part, ImpliedOrigin.of(bursts, counter, burst, part));
    }
  }

  /** Format 1 keeps no status for tails, and tails seldom do the same work. */
  private void implyTailStatuses(BurstColumns bursts, int burst) {
    bursts.tailStatuses.forEach(
        (run, codes) -> {
          if (codes[burst] == 0) {
            codes[burst] = (byte) impliedTailStatus(bursts, run, burst).code();
          }
        });
  }

  private Status impliedTailStatus(BurstColumns bursts, int run, int burst) {
    if (run == merge.baseRun()) {
      return Status.UNCHECKED;
    }
    for (int counter : recorded) {
      if (providers[counter][0] == run
          && bursts.count(counter, burst, Part.TAIL) != BurstColumns.MISSING) {
        return Status.DIFFERS;
      }
    }
    return Status.UNMATCHED;
  }
}
