package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.Series;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.labels.CounterLabel;
import io.prvfuse.paraver.internal.labels.Labels;
import io.prvfuse.paraver.internal.tape.ThreadRecords;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** One thread's samples of one uncore counter. */
final class UncoreSeries implements Series {
  private final String name;
  private final ThreadId thread;
  private final LongArrayList times = new LongArrayList();
  private final LongArrayList values = new LongArrayList();

  private UncoreSeries(String name, ThreadId thread) {
    this.name = name;
    this.thread = thread;
  }

  static Collection<UncoreSeries> of(ThreadId thread, ThreadRecords events, Labels labels) {
    Map<Long, UncoreSeries> byType = new TreeMap<>();
    for (int event = 0; event < events.size; event++) {
      long[] types = events.shape[event].measureTypes;
      for (int i = 0; i < types.length; i++) {
        if (EventTypes.isUncore(types[i])) {
          UncoreSeries series =
              byType.computeIfAbsent(
                  types[i], type -> new UncoreSeries(name(type, labels), thread));
          series.times.add(events.time[event]);
          series.values.add(events.values[events.firstValue[event] + i]);
        }
      }
    }
    return byType.values();
  }

  private static String name(long type, Labels labels) {
    return labels.type(type).isEmpty()
        ? "counter_" + type
        : CounterLabel.parse(labels.type(type)).name();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ThreadId thread() {
    return thread;
  }

  @Override
  public int size() {
    return times.size();
  }

  @Override
  public long timeNs(int sample) {
    return times.getLong(sample);
  }

  @Override
  public long value(int sample) {
    return values.getLong(sample);
  }
}
