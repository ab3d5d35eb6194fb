package io.prvfuse.tables;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Adds the table's cells up again, to tell the user how much of what was sampled they hold. */
final class SampleBalance {
  private final double[] sums;
  private final BitSet filled = new BitSet();

  private SampleBalance(int series) {
    sums = new double[series];
  }

  static List<String> notes(Run run, Apportioner apportioner) {
    List<ThreadId> threads = apportioner.threads();
    SampleBalance total = new SampleBalance(apportioner.series().size());
    Parallel.inOrder(
        threads.size(),
        run.workspace().threads(),
        i -> ofThread(apportioner, run.node(threads.get(i)), run.bursts(threads.get(i))),
        total::add);
    return total.describe(apportioner);
  }

  private static SampleBalance ofThread(Apportioner apportioner, String node, BurstTable bursts) {
    SampleBalance balance = new SampleBalance(apportioner.series().size());
    for (int burst = 0; burst < bursts.size(); burst++) {
      for (int index = 0; index < balance.sums.length; index++) {
        balance.add(index, apportioner.cell(index, node, bursts, burst, Part.HEAD));
        if (bursts.hasTail(burst)) {
          balance.add(index, apportioner.cell(index, node, bursts, burst, Part.TAIL));
        }
      }
    }
    return balance;
  }

  private void add(int index, double cell) {
    if (Double.isFinite(cell)) {
      sums[index] += cell;
      filled.set(index);
    }
  }

  private void add(SampleBalance other) {
    other.filled.stream().forEach(index -> add(index, other.sums[index]));
  }

  private List<String> describe(Apportioner apportioner) {
    List<String> empty = new ArrayList<>();
    List<String> shared = new ArrayList<>();
    DoubleArrayList percents = new DoubleArrayList();
    for (int index = 0; index < sums.length; index++) {
      String name = apportioner.series().get(index).name();
      if (!filled.get(index)) {
        empty.add(name);
      } else if (apportioner.sampled(index) != 0) {
        shared.add(name);
        percents.add(100 * sums[index] / apportioner.sampled(index));
      }
    }
    List<String> notes = new ArrayList<>();
    if (!shared.isEmpty()) {
      String least = percent(Collections.min(percents));
      String most = percent(Collections.max(percents));
      notes.add(
          "Apportioned by useful time, as estimates: %s. The bursts hold %s %% of what was sampled during the trace%s."
              .formatted(
                  Phrases.some(shared),
                  least.equals(most) ? least : least + " to " + most,
                  least.equals(percent(100))
                      ? ""
                      : "; the rest fell where no burst ran, or on bursts that the samples cover only in part"));
    }
    if (!empty.isEmpty()) {
      notes.add(
          "No burst is wholly covered by values of "
              + Phrases.some(empty)
              + "; those columns are empty.");
    }
    return notes;
  }

  private static String percent(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
