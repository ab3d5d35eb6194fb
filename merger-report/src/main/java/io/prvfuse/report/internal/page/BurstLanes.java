package io.prvfuse.report.internal.page;

import com.google.gson.Gson;
import io.prvfuse.api.Amount;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Single bursts with their counters and their pairs, for the view of one thread. A small merge is
 * kept whole. The threads of a large one are split into groups, and only the longest bursts of each
 * group's worst matched thread are kept, with the bursts that the list of divergences points to.
 */
final class BurstLanes {
  private static final int BUDGET_BYTES = 2_300_000;
  private static final int LEAST_BYTES_PER_CELL = 2;
  private static final int CELLS_BESIDE_COUNTERS = 6;
  private static final int MOST_GROUPS = 48;
  private static final int MOST_THREADS = 64;
  private static final Gson GSON = new Gson();
  private static final int NO_SOURCE = -1;
  private static final int MOVED = -2;

  private final FusedTable fused;
  private final ShownRuns shown;
  private final List<Integer> runs;
  private final CallTable calls = CallTable.ofDraft();

  /**
   * The kept threads.
   *
   * @param calls the calls that the lanes point to
   * @param counters the merge's counters, which the base's lanes hold
   * @param countersOfRun the counters that each other run's lanes hold
   */
  record Data(
      List<CallLabel> calls,
      List<String> stages,
      List<String> counters,
      Map<Integer, List<String>> countersOfRun,
      List<Detail> threads) {}

  /**
   * One thread.
   *
   * @param index its place among the merge's threads
   * @param total all its bursts, whether kept or not
   * @param keptNs the compute time of those that are kept
   * @param status each kept burst's worst status code
   */
  record Detail(
      int index,
      ThreadId id,
      Amount total,
      long keptNs,
      Lane base,
      IntArrayList status,
      List<ValueSources> sources,
      List<Pairs> runs) {
    Stream<Lane> lanes() {
      return Stream.concat(
          Stream.of(base), runs.stream().flatMap(run -> Stream.of(run.lane(), run.moved())));
    }
  }

  /**
   * A run beside the kept bursts of the base.
   *
   * @param status each base burst's status code
   * @param verdict the status code of its pair, before values were estimated or withheld
   * @param stage each base burst's index into the stages, or -1 if it has no pair
   * @param differencePermille by how much its anchor differs, where that is too much; else 0
   * @param source its pair's place in the lane; -1 if it has none; -2 if it is the next in moved
   * @param lane the run's bursts on the same thread
   * @param leftOver the places in the lane of those that have no pair at all
   * @param moved the pairs that are on other threads, in the order of the base's bursts
   * @param movedTo their threads' application, task and thread, as in "1.3.1"
   */
  record Pairs(
      int run,
      IntArrayList status,
      IntArrayList verdict,
      IntArrayList stage,
      IntArrayList differencePermille,
      IntArrayList source,
      Lane lane,
      IntArrayList leftOver,
      Lane moved,
      List<String> movedTo) {}

  private BurstLanes(FusedTable fused, ShownRuns shown) {
    this.fused = fused;
    this.shown = shown;
    runs = drawnRuns(fused, shown);
  }

  static Data of(FusedTable fused, ShownRuns shown, long[] doubtfulNs, Overview overview) {
    List<Overview.Place> places =
        overview.inputs().stream()
            .flatMap(run -> Stream.ofNullable(run.match()))
            .flatMap(match -> match.places().stream())
            .sorted(
                Comparator.comparingLong(
                    place -> -place.unmatched().plus(place.differing()).computeNs()))
            .toList();
    int[] chosen = chooseThreads(doubtfulNs, places);
    CallTable calls = CallTable.ofPage();
    List<Detail> threads = new ArrayList<>();
    Parallel.inOrder(
        chosen.length,
        fused.workspace().threads(),
        index -> {
          Set<Long> firstsNs =
              places.stream()
                  .filter(place -> place.thread() == chosen[index])
                  .map(Overview.Place::firstNs)
                  .collect(Collectors.toSet());
          BurstLanes draft = new BurstLanes(fused, shown);
          return Map.entry(
              draft.detailWithin(BUDGET_BYTES / chosen.length, chosen[index], firstsNs),
              draft.calls);
        },
        draft -> {
          draft.getKey().lanes().forEach(lane -> lane.renumber(draft.getValue(), calls));
          threads.add(draft.getKey());
        });
    Map<Integer, List<String>> countersOfRun = new TreeMap<>();
    drawnRuns(fused, shown).forEach(run -> countersOfRun.put(run, names(fused.run(run))));
    List<String> stages = Arrays.stream(Stage.values()).map(Stage::label).toList();
    return new Data(calls.calls(), stages, names(fused), countersOfRun, threads);
  }

  private static List<Integer> drawnRuns(FusedTable fused, ShownRuns shown) {
    return shown.drawn().stream().filter(fused.otherRuns()::contains).toList();
  }

  private static List<String> names(Run run) {
    return run.counters().stream().map(Counter::name).toList();
  }

  private static int[] chooseThreads(long[] doubtfulNs, List<Overview.Place> places) {
    int threads = doubtfulNs.length;
    int groups = threads <= MOST_THREADS ? threads : MOST_GROUPS;
    IntStream worstOfGroups =
        IntStream.range(0, groups)
            .map(
                group ->
                    IntStream.range(group * threads / groups, (group + 1) * threads / groups)
                        .reduce(
                            (worst, next) -> doubtfulNs[next] > doubtfulNs[worst] ? next : worst)
                        .orElseThrow());
    return IntStream.concat(worstOfGroups, places.stream().mapToInt(Overview.Place::thread))
        .distinct()
        .limit(MOST_THREADS)
        .sorted()
        .toArray();
  }

  /** A burst's size depends on its counters and their digits, so this tries and measures. */
  private Detail detailWithin(int bytes, int thread, Set<Long> firstsNs) {
    FusedBursts bursts = fused.bursts(fused.threads().get(thread));
    Map<Integer, BurstColumns> tables = new HashMap<>();
    runs.forEach(run -> tables.put(run, sameThread(bursts, run)));
    int longestRun =
        tables.values().stream().mapToInt(BurstTable::size).reduce(bursts.size(), Math::max);
    int cells =
        Stream.concat(Stream.of(fused), runs.stream().map(fused::run))
            .mapToInt(run -> CELLS_BESIDE_COUNTERS + run.counters().size())
            .sum();
    int count = Math.min(longestRun, bytes / (LEAST_BYTES_PER_CELL * cells));
    LongestBursts longest = new LongestBursts((BurstColumns) bursts, new BitSet(), count);
    Map<Integer, LongestBursts> others = new HashMap<>();
    for (int run : runs) {
      others.put(
          run,
          new LongestBursts(
              Objects.requireNonNull(tables.get(run)),
              localSources(bursts, run),
              mostInLane(count)));
    }
    int[] firsts =
        firstsNs.isEmpty()
            ? new int[0]
            : IntStream.range(0, bursts.size())
                .filter(burst -> firstsNs.contains(bursts.beginNs(burst)))
                .toArray();
    while (true) {
      int[] kept =
          IntStream.concat(longest.first(count), Arrays.stream(firsts))
              .sorted()
              .distinct()
              .toArray();
      Detail detail = detail(thread, bursts, others, count, kept);
      int size = GSON.toJson(detail).length();
      if (size <= bytes || count == 0) {
        return detail;
      }
      count = (int) (0.97 * count * bytes / size);
    }
  }

  /** A run's bursts on the same thread, which its pairs have unpacked already if there are any. */
  private BurstColumns sameThread(FusedBursts bursts, int run) {
    Pairing pairing = bursts.pairing(run);
    return IntStream.range(0, bursts.size())
        .filter(burst -> isLocal(bursts, pairing, burst))
        .mapToObj(burst -> (BurstColumns) pairing.sourceTable(burst))
        .findFirst()
        .orElseGet(() -> BurstColumns.of(fused.run(run), bursts.thread()));
  }

  private static BitSet localSources(FusedBursts bursts, int run) {
    Pairing pairing = bursts.pairing(run);
    BitSet local = new BitSet();
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (isLocal(bursts, pairing, burst)) {
        local.set(pairing.sourceBurst(burst));
      }
    }
    return local;
  }

  private static boolean isLocal(FusedBursts bursts, Pairing pairing, int burst) {
    return pairing.isPaired(burst) && pairing.sourceTable(burst).thread().equals(bursts.thread());
  }

  /** Another run's lane has room for some bursts that have no pair in the base. */
  private static int mostInLane(int count) {
    return count * 5 / 4;
  }

  private Detail detail(
      int index, FusedBursts bursts, Map<Integer, LongestBursts> others, int count, int[] kept) {
    IntStream worst =
        Arrays.stream(kept)
            .map(
                burst ->
                    shown.statusRuns().stream()
                        .mapToInt(run -> bursts.status(run, burst).code())
                        .max()
                        .orElseThrow());
    return new Detail(
        index,
        bursts.thread(),
        new Amount(
            bursts.size(), Arrays.stream(ThreadColumns.computeNs((BurstColumns) bursts)).sum()),
        computeNs(bursts, Arrays.stream(kept)),
        lane(fused, bursts, kept),
        IntArrayList.toList(worst),
        ValueSources.of(fused, bursts, kept),
        runs.stream()
            .map(run -> pairs(run, bursts, Objects.requireNonNull(others.get(run)), kept, count))
            .toList());
  }

  private Pairs pairs(int run, FusedBursts bursts, LongestBursts other, int[] kept, int count) {
    Pairing pairing = bursts.pairing(run);
    IntPredicate isLocal = burst -> isLocal(bursts, pairing, burst);
    int[] sources = Arrays.stream(kept).filter(isLocal).map(pairing::sourceBurst).toArray();
    IntStream rest = other.first(Math.max(0, mostInLane(count) - sources.length));
    int[] inLane = IntStream.concat(Arrays.stream(sources), rest).sorted().toArray();
    IntPredicate paired = fused.pairedIn(run, bursts.thread());
    Lane.Builder moved = new Lane.Builder(fused.run(run).counters().size(), calls);
    Pairs pairs =
        new Pairs(
            run,
            new IntArrayList(),
            new IntArrayList(),
            new IntArrayList(),
            new IntArrayList(),
            new IntArrayList(),
            lane(fused.run(run), other.bursts, inLane),
            IntArrayList.toList(
                IntStream.range(0, inLane.length).filter(i -> !paired.test(inLane[i]))),
            moved.build(),
            new ArrayList<>());
    for (int burst : kept) {
      pairs.status().add(bursts.status(run, burst).code());
      pairs.verdict().add(pairing.verdict(burst).code());
      pairs.stage().add(pairing.isPaired(burst) ? pairing.stage(burst).ordinal() : -1);
      pairs.differencePermille().add(differencePermille(pairing, burst));
      if (isLocal.test(burst)) {
        pairs.source().add(Arrays.binarySearch(inLane, pairing.sourceBurst(burst)));
      } else if (pairing.isPaired(burst)) {
        ThreadId thread = pairing.sourceTable(burst).thread();
        pairs.source().add(MOVED);
        pairs.movedTo().add(thread.application() + "." + thread.task() + "." + thread.thread());
        moved.add(pairing.sourceTable(burst), pairing.sourceBurst(burst));
      } else {
        pairs.source().add(NO_SOURCE);
      }
    }
    return pairs;
  }

  private static int differencePermille(Pairing pairing, int burst) {
    boolean scoreIsOfAnchor =
        pairing.verdict(burst) == Status.DIFFERS && pairing.stage(burst) != Stage.STRUCTURAL;
    return scoreIsOfAnchor ? (int) Math.round(1000 * pairing.score(burst)) : 0;
  }

  private Lane lane(Run run, BurstTable bursts, int[] kept) {
    Lane.Builder lane = new Lane.Builder(run.counters().size(), calls);
    Arrays.stream(kept).forEach(burst -> lane.add(bursts, burst));
    return lane.build();
  }

  private static long computeNs(BurstTable bursts, IntStream some) {
    return some.mapToLong(burst -> bursts.usefulNs(burst, Part.HEAD)).sum();
  }
}
