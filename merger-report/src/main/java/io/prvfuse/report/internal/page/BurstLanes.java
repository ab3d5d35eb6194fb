package io.prvfuse.report.internal.page;

import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Single bursts and their pairs, for the view of one thread. A small merge is kept whole. The
 * threads of a large one are split into groups, and only the longest bursts of each group's worst
 * matched thread are kept.
 */
final class BurstLanes {
  private static final int BUDGET_BYTES = 2_200_000;
  private static final int BYTES_PER_BURST = 22;
  private static final int BYTES_PER_PAIR = 40;
  private static final int MOST_THREADS = 64;
  private static final int MOST_CALLS = 1000;
  private static final int NO_SOURCE = -1;

  private final FusedTable fused;
  private final List<Integer> runs;
  private final int mostBursts;
  private final Map<CallLabel, Integer> calls =
      new LinkedHashMap<>(Map.of(new CallLabel("", ""), 0));

  /** The kept threads, and the calls that their lanes point to. */
  record Data(List<CallLabel> calls, List<String> stages, List<Detail> threads) {}

  /**
   * One thread.
   *
   * @param index its place among the merge's threads
   * @param total all its bursts, whether kept or not
   * @param keptNs the compute time of those that are kept
   */
  record Detail(int index, ThreadId id, Amount total, long keptNs, Lane base, List<Pairs> runs) {}

  /** Heads in time order, each with the time since the one before and the call that ends it. */
  record Lane(LongArrayList gapNs, LongArrayList durationNs, IntArrayList call) {}

  /**
   * A run beside the kept bursts of the base.
   *
   * @param status each base burst's status code
   * @param stage each base burst's index into the stages, or -1 if it has no pair
   * @param differencePermille by how much its anchor differs, where that is too much; else 0
   * @param source its pair's place in the lane; -1 if it has no pair; or -1 minus the pair's task
   *     if that is on another thread
   * @param lane the run's bursts on the same thread
   * @param leftOver the places in the lane of those that have no pair at all
   */
  record Pairs(
      int run,
      IntArrayList status,
      IntArrayList stage,
      IntArrayList differencePermille,
      IntArrayList source,
      Lane lane,
      IntArrayList leftOver) {}

  private BurstLanes(FusedTable fused, ShownRuns views, int threads) {
    this.fused = fused;
    runs = views.drawn().stream().filter(fused.otherRuns()::contains).toList();
    mostBursts =
        BUDGET_BYTES / (BYTES_PER_BURST + BYTES_PER_PAIR * runs.size()) / Math.max(1, threads);
  }

  static Data of(FusedTable fused, ShownRuns views, long[] doubtfulNs) {
    int groups = Math.min(MOST_THREADS, doubtfulNs.length);
    BurstLanes details = new BurstLanes(fused, views, groups);
    List<Detail> threads = new ArrayList<>();
    for (int group = 0; group < groups && !details.runs.isEmpty(); group++) {
      int thread =
          IntStream.range(
                  group * doubtfulNs.length / groups, (group + 1) * doubtfulNs.length / groups)
              .reduce((worst, next) -> doubtfulNs[next] > doubtfulNs[worst] ? next : worst)
              .orElseThrow();
      threads.add(details.detail(thread));
    }
    List<String> stages = Arrays.stream(Stage.values()).map(Stage::label).toList();
    return new Data(List.copyOf(details.calls.keySet()), stages, threads);
  }

  private Detail detail(int index) {
    FusedBursts bursts = fused.bursts(fused.threads().get(index));
    int[] kept = longest(bursts, burst -> true, mostBursts);
    return new Detail(
        index,
        bursts.thread(),
        new Amount(bursts.size(), computeNs(bursts, IntStream.range(0, bursts.size()))),
        computeNs(bursts, Arrays.stream(kept)),
        lane(bursts, kept),
        runs.stream().map(run -> pairs(run, bursts, kept)).toList());
  }

  private Pairs pairs(int run, FusedBursts bursts, int[] kept) {
    Pairing pairing = bursts.pairing(run);
    IntPredicate isLocal =
        burst ->
            pairing.isPaired(burst) && pairing.sourceTable(burst).thread().equals(bursts.thread());
    BitSet local = new BitSet();
    IntStream.range(0, bursts.size()).filter(isLocal).map(pairing::sourceBurst).forEach(local::set);
    BurstTable other = fused.run(run).bursts(bursts.thread());
    int[] sources = Arrays.stream(kept).filter(isLocal).map(pairing::sourceBurst).toArray();
    int[] rest = longest(other, burst -> !local.get(burst), mostBursts * 5 / 4 - sources.length);
    int[] shown = IntStream.concat(Arrays.stream(sources), Arrays.stream(rest)).sorted().toArray();
    IntPredicate paired = fused.pairedIn(run, bursts.thread());
    Pairs pairs =
        new Pairs(
            run,
            new IntArrayList(),
            new IntArrayList(),
            new IntArrayList(),
            new IntArrayList(),
            lane(other, shown),
            IntArrayList.toList(
                IntStream.range(0, shown.length).filter(i -> !paired.test(shown[i]))));
    for (int burst : kept) {
      pairs.status().add(bursts.status(run, burst).code());
      pairs.stage().add(pairing.isPaired(burst) ? pairing.stage(burst).ordinal() : -1);
      pairs.differencePermille().add(differencePermille(pairing, burst));
      if (isLocal.test(burst)) {
        pairs.source().add(Arrays.binarySearch(shown, pairing.sourceBurst(burst)));
      } else {
        int task = pairing.isPaired(burst) ? pairing.sourceTable(burst).thread().task() : 0;
        pairs.source().add(NO_SOURCE - task);
      }
    }
    return pairs;
  }

  private static int differencePermille(Pairing pairing, int burst) {
    boolean scoreIsOfAnchor =
        pairing.verdict(burst) == Status.DIFFERS && pairing.stage(burst) != Stage.STRUCTURAL;
    return scoreIsOfAnchor ? (int) Math.round(1000 * pairing.score(burst)) : 0;
  }

  private Lane lane(BurstTable bursts, int[] kept) {
    Lane lane = new Lane(new LongArrayList(), new LongArrayList(), new IntArrayList());
    long now = 0;
    for (int burst : kept) {
      lane.gapNs().add(bursts.beginNs(burst) - now);
      now = bursts.headEndNs(burst);
      lane.durationNs().add(now - bursts.beginNs(burst));
      CallLabel call = CallLabel.of(bursts.site(burst, Side.NEXT));
      if (calls.size() < MOST_CALLS) {
        calls.putIfAbsent(call, calls.size());
      }
      lane.call().add(calls.getOrDefault(call, 0).intValue());
    }
    return lane;
  }

  /** The longest of some bursts, in time order. */
  private static int[] longest(BurstTable bursts, IntPredicate among, int count) {
    int[] chosen = IntStream.range(0, bursts.size()).filter(among).toArray();
    if (chosen.length > count) {
      long[] shortness = new long[bursts.size()];
      Arrays.setAll(shortness, burst -> -bursts.usefulNs(burst, Part.HEAD));
      LongArrays.radixSortIndirect(chosen, shortness, true);
      chosen = Arrays.copyOf(chosen, count);
      Arrays.sort(chosen);
    }
    return chosen;
  }

  private static long computeNs(BurstTable bursts, IntStream some) {
    return some.mapToLong(burst -> bursts.usefulNs(burst, Part.HEAD)).sum();
  }
}
