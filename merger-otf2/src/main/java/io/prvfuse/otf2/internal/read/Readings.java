package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.bursts.ThreadEvents;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.definitions.LocalDefinitions;
import io.prvfuse.otf2.internal.definitions.Metrics;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Follows one thread's metrics. They come just before an entry, an exit or a sample, here called a
 * moment. Every mode of counter is turned into a running total, and a count is the difference of
 * two totals. Tuned: most of an archive's bytes pass through {@link #take}.
 */
final class Readings {
  private static final int MOST_VALUES = 255;
  private static final int DOUBLE = 10;
  private static final long UNKNOWN = Long.MIN_VALUE;
  private static final long AT_NEXT_MOMENT = Long.MIN_VALUE + 1;
  private static final long NO_ORIGIN = -1;

  private final Metrics metrics;
  private final LocalDefinitions local;
  private final ThreadEvents events;
  private final Int2ObjectMap<Plan> plans = new Int2ObjectOpenHashMap<>();
  private final byte[] types = new byte[MOST_VALUES];
  private final long[] values = new long[MOST_VALUES];
  private final List<Integer> statusRuns;
  private final int baseRun;
  private final long[] statuses;

  // These have an item for each counter.
  private final int[] indexes;
  private final int[] metricInUse;
  private final long[] total;
  private final long[] announced;
  private final long[] readAtTicks;
  private final long[] totalAtCut;
  private final long[] counts;
  private final long[] origin;
  private final long[] originSinceLastMoment;
  private final int[] usualOrigin;

  private boolean tracerReads;
  private long tracerReadAtTicks = UNKNOWN;
  private long cutNs = -1;

  /** A layout in arrays. */
  private static final class Plan {
    final Metrics.Layout layout;
    final Metrics.Metric[] metrics;

    Plan(Metrics.Layout layout) {
      this.layout = layout;
      metrics = layout.metrics().toArray(Metrics.Metric[]::new);
    }
  }

  Readings(Archive archive, LocalDefinitions local, ThreadEvents events) {
    metrics = archive.metrics;
    this.local = local;
    this.events = events;
    statusRuns = archive.statusRuns();
    baseRun = archive.provenance.map(Provenance::baseRun).orElse(0);
    statuses = new long[statusRuns.size()];
    int size = metrics.counters().size();
    indexes = IntStream.range(0, size).toArray();
    metricInUse = new int[size];
    total = new long[size];
    announced = new long[size];
    readAtTicks = filled(size, UNKNOWN);
    totalAtCut = filled(size, UNKNOWN);
    counts = new long[size];
    origin = filled(size, NO_ORIGIN);
    originSinceLastMoment = filled(size, NO_ORIGIN);
    usualOrigin =
        archive.provenance.stream()
            .flatMap(merge -> Arrays.stream(Origins.providers(merge, metrics.counters())))
            .mapToInt(providers -> providers[0])
            .toArray();
  }

  /** Takes a METRIC event. */
  void take(RecordReader in) {
    Plan plan = plan(in.id());
    Metrics.Layout layout = plan.layout;
    Metrics.Metric[] members = plan.metrics;
    if (members.length == 0) {
      return;
    }
    int size = in.oneByte();
    if (size != members.length) {
      throw in.damaged("an event has " + size + " values for " + members.length + " metrics");
    }
    long validAt = layout.synchronous() ? AT_NEXT_MOMENT : in.ticks();
    if (!layout.addedByMerge()) {
      tracerReads |= layout.synchronous();
      tracerReadAtTicks = tracerReadAtTicks == AT_NEXT_MOMENT ? AT_NEXT_MOMENT : validAt;
    }
    in.typedNumbers(size, types, values);
    for (int i = 0; i < size; i++) {
      Metrics.Metric metric = members[i];
      boolean isDouble = types[i] == DOUBLE;
      long value = values[i];
      if (isDouble || metric.scale() != 1) {
        value = Math.round((isDouble ? Double.longBitsToDouble(value) : value) * metric.scale());
      }
      take(metric, value, validAt);
    }
  }

  /** Whether a piece can end at this moment: the counters were read, or are never read in step. */
  boolean allowCut(long ticks) {
    return !tracerReads || isValid(tracerReadAtTicks, ticks);
  }

  /** Gives the events what was counted since the last cut, and cuts here. */
  void report(long nowNs, long ticks) {
    for (int counter = 0; counter < counts.length; counter++) {
      long before = totalAtCut[counter];
      long now = isValid(readAtTicks[counter], ticks) ? total[counter] : UNKNOWN;
      // A second read at one time adds to the first, and must not turn its missing count into 0.
      boolean known =
          before != UNKNOWN
              && now != UNKNOWN
              && originSinceLastMoment[counter] != 0
              && (nowNs > cutNs || now != before);
      counts[counter] = known ? now - before : BurstTable.MISSING;
      totalAtCut[counter] = now;
    }
    cutNs = nowNs;
    events.read(nowNs, indexes, counts, 0);
  }

  /** Drops what was counted since the last cut, and cuts here. */
  void drop(long nowNs, long ticks) {
    for (int counter = 0; counter < counts.length; counter++) {
      totalAtCut[counter] = isValid(readAtTicks[counter], ticks) ? total[counter] : UNKNOWN;
    }
    events.readInCall(nowNs);
  }

  /** Ends a moment, after which its reads are stale. */
  void endMoment() {
    Arrays.fill(readAtTicks, UNKNOWN);
    tracerReadAtTicks = UNKNOWN;
    if (statuses.length > 0) {
      System.arraycopy(origin, 0, originSinceLastMoment, 0, origin.length);
    }
  }

  /** Gives the events a merge's marks, at a moment at which a head or a tail may begin. */
  void reportMarks(long nowNs) {
    boolean usualIsImplied = true;
    for (int run = 0; run < statuses.length; run++) {
      if (statuses[run] != 0) {
        events.status(nowNs, statusRuns.get(run), statuses[run]);
        usualIsImplied &= statuses[run] < Status.ESTIMATED.code();
      }
    }
    for (int counter = 0; counter < usualOrigin.length; counter++) {
      long mark = origin[counter] == NO_ORIGIN ? baseRun : origin[counter];
      if (mark != 0 && !(usualIsImplied && mark == usualOrigin[counter])) {
        events.origin(nowNs, counter, mark);
      }
    }
  }

  private void take(Metrics.Metric metric, long value, long validAt) {
    Metrics.Meaning meaning = metric.meaning();
    int subject = metric.subject();
    if (meaning == Metrics.Meaning.STATUS) {
      statuses[subject] = value;
    } else if (meaning == Metrics.Meaning.ORIGIN) {
      // A later merge's event follows an earlier one's, so it wins.
      origin[subject] = value;
    } else if (meaning != Metrics.Meaning.NONE && metric.id() >= metricInUse[subject]) {
      metricInUse[subject] = metric.id();
      readAtTicks[subject] = validAt;
      if (meaning == Metrics.Meaning.TOTAL) {
        total[subject] = value;
      } else {
        total[subject] += meaning == Metrics.Meaning.SINCE_LAST ? value : announced[subject];
        announced[subject] = value;
      }
    }
  }

  private Plan plan(int id) {
    Plan plan = plans.get(id);
    if (plan == null) {
      plan = new Plan(metrics.layout(local.global(LocalDefinitions.Table.METRIC, id)));
      plans.put(id, plan);
    }
    return plan;
  }

  private static boolean isValid(long readAt, long ticks) {
    return readAt == AT_NEXT_MOMENT || readAt == ticks;
  }

  private static long[] filled(int size, long value) {
    long[] items = new long[size];
    Arrays.fill(items, value);
    return items;
  }
}
