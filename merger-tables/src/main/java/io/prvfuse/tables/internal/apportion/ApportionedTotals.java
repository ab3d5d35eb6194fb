package io.prvfuse.tables.internal.apportion;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.tables.internal.samples.MessageParts;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sums the apportioned cells, to tell the user what share of the sampled amount the table holds.
 */
public final class ApportionedTotals {
  private static final double LEAST_SHOWN_SHARE = 0.0005;

  private final double[] sums;
  private final BitSet filled = new BitSet();

  private ApportionedTotals(int series) {
    sums = new double[series];
  }

  public static List<String> notes(Run run, Apportioner apportioner) {
    List<ThreadId> threads = apportioner.threads();
    ApportionedTotals total = new ApportionedTotals(apportioner.series().size());
    Parallel.inOrder(
        threads.size(),
        run.workspace().threads(),
        i -> ofThread(apportioner, run.node(threads.get(i)), run.bursts(threads.get(i))),
        total::add);
    return total.describe(apportioner);
  }

  private static ApportionedTotals ofThread(
      Apportioner apportioner, String node, BurstTable bursts) {
    ApportionedTotals balance = new ApportionedTotals(apportioner.series().size());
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

  private void add(ApportionedTotals other) {
    other.filled.stream().forEach(index -> add(index, other.sums[index]));
  }

  private List<String> describe(Apportioner apportioner) {
    List<String> empty = new ArrayList<>();
    List<String> shared = new ArrayList<>();
    DoubleArrayList held = new DoubleArrayList();
    DoubleArrayList idle = new DoubleArrayList();
    DoubleArrayList cut = new DoubleArrayList();
    for (int index = 0; index < sums.length; index++) {
      String name = apportioner.series().get(index).name();
      double sampled = apportioner.sampled(index);
      if (!filled.get(index)) {
        empty.add(name);
      } else if (sampled != 0) {
        shared.add(name);
        held.add(sums[index] / sampled);
        idle.add(apportioner.idle(index) / sampled);
        cut.add((sampled - sums[index] - apportioner.idle(index)) / sampled);
      }
    }
    List<String> notes = new ArrayList<>();
    if (!shared.isEmpty()) {
      notes.add(
          "Apportioned by useful time, as estimates: "
              + MessageParts.some(shared)
              + ". The bursts hold "
              + percent(held)
              + " of what was sampled during the trace"
              + loss(idle, "fell in intervals with no burst")
              + loss(
                  cut, "fell on bursts that the samples cover only in part, whose cells are empty")
              + ".");
    }
    if (!empty.isEmpty()) {
      notes.add(
          "No values cover a whole burst, so these columns are empty: "
              + MessageParts.some(empty)
              + ".");
    }
    return notes;
  }

  private static String loss(DoubleArrayList shares, String cause) {
    return Collections.max(shares) < LEAST_SHOWN_SHARE ? "" : "; " + percent(shares) + " " + cause;
  }

  private static String percent(DoubleArrayList shares) {
    return Stream.of(Collections.min(shares), Collections.max(shares))
        .map(share -> String.format(Locale.ROOT, "%.1f", 100 * Math.max(0, share)))
        .distinct()
        .collect(Collectors.joining(" to ", "", " %"));
  }
}
