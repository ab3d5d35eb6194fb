package io.prvfuse.analysis.internal.phases;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.visit.Merge;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Takes heads from threads that are spread over a run. A small run gives all of its heads. */
final class HeadSample {
  /** In a shorter head, the counts are mostly those of the tracer. */
  static final long SHORTEST_NS = 1000;

  private static final int HEADS = 250_000;
  private static final int FEWEST_THREADS = 8;
  // Its multiples spread evenly, and unlike a fixed stride they fall on every thread of a rank.
  private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

  private HeadSample() {}

  static List<Head> of(Run run, int version, List<Rate> rates, Set<Site> sites) {
    List<ThreadId> threads = spread(run);
    // Only a whole pass finds the work that moved, which a small run can afford.
    boolean whole = threads.size() == run.threads().size();
    List<Head> heads = new ArrayList<>();
    Parallel.inOrder(
        threads.size(),
        run.workspace().threads(),
        index -> {
          ThreadId thread = threads.get(index);
          BurstColumns bursts =
              (BurstColumns) (whole ? BurstColumns.of(run, thread) : Merge.sample(run, thread));
          return Head.thinned(
              headsOf(run, version, rates, bursts, sites), 2 * HEADS / threads.size());
        },
        heads::addAll);
    return heads;
  }

  private static List<ThreadId> spread(Run run) {
    List<ThreadId> all = run.threads();
    if (all.size() <= FEWEST_THREADS) {
      return all;
    }
    Run timeline = run instanceof FusedTable fused ? fused.base() : run;
    int burstsOfThread =
        Math.max(
            timeline.bursts(all.get(0)).size(), timeline.bursts(all.get(all.size() / 2)).size());
    int wanted = Math.max(FEWEST_THREADS, HEADS / Math.max(1, burstsOfThread));
    if (wanted >= all.size()) {
      return all;
    }
    return IntStream.iterate(0, draw -> draw + 1)
        .map(draw -> (int) (draw * GOLDEN_RATIO % 1 * all.size()))
        .distinct()
        .limit(wanted)
        .sorted()
        .mapToObj(all::get)
        .toList();
  }

  private static List<Head> headsOf(
      Run run, int version, List<Rate> rates, BurstColumns bursts, Set<Site> sites) {
    RateReader reader = new RateReader(rates, run, bursts);
    Long2ObjectOpenHashMap<Place> places = new Long2ObjectOpenHashMap<>();
    List<Head> heads = new ArrayList<>();
    for (int burst = 0; burst < bursts.size(); burst++) {
      long key = CallPair.sitesOf(bursts, burst);
      Place place = places.get(key);
      if (place == null) {
        place = new Place(bursts.site(burst, Side.PREVIOUS), bursts.site(burst, Side.NEXT), "");
        places.put(key, place);
        sites.add(place.next());
      }
      long usefulNs = bursts.usefulNs(burst, Part.HEAD);
      float[] values = new float[rates.size()];
      if (usefulNs >= SHORTEST_NS && reader.read(burst, values)) {
        heads.add(
            new Head(
                version,
                place.inFunctionOf(bursts, burst),
                bursts.beginNs(burst),
                usefulNs,
                values,
                reader.work(),
                (double) usefulNs));
      }
    }
    return heads;
  }
}
