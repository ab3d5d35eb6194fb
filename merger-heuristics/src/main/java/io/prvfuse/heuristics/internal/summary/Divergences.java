package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Divergence;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;

/** Gathers the base's bursts that are unmatched or do other work, by their place in the program. */
final class Divergences {
  private static final int UNMATCHED = 0;
  private static final int DIFFERING = 1;

  private final Long2ObjectOpenHashMap<Place> places = new Long2ObjectOpenHashMap<>(2);

  private static final class Place {
    final Site previous;
    final Site next;
    final Amounts amounts = new Amounts(2);
    ThreadId firstThread;
    long firstNs;

    Place(Site previous, Site next, ThreadId firstThread, long firstNs) {
      this.previous = previous;
      this.next = next;
      this.firstThread = firstThread;
      this.firstNs = firstNs;
    }
  }

  /** Takes one thread's bursts, in time order. */
  void add(BurstColumns base, int burst, boolean paired, long computeNs) {
    long previous = base.fromStates ? -1 : base.calls.site[burst];
    long key = previous << Integer.SIZE | base.calls.site[burst + 1];
    Place place = places.get(key);
    if (place == null) {
      place =
          new Place(
              base.site(burst, Side.PREVIOUS),
              base.site(burst, Side.NEXT),
              base.thread(),
              base.beginNs(burst));
      places.put(key, place);
    }
    place.amounts.addBurst(paired ? DIFFERING : UNMATCHED, computeNs);
  }

  int size() {
    return places.size();
  }

  /** Takes over the places of a later thread. */
  void addAll(Divergences more) {
    more.places.forEach(
        (key, added) -> {
          Place place = places.putIfAbsent(key, added);
          if (place != null) {
            place.amounts.addAll(added.amounts);
            if (added.firstNs < place.firstNs) {
              place.firstNs = added.firstNs;
              place.firstThread = added.firstThread;
            }
          }
        });
  }

  List<Divergence> mostCostlyFirst() {
    return places.values().stream()
        .sorted(
            Comparator.comparingLong((Place place) -> -place.amounts.total().computeNs())
                .thenComparingLong(place -> place.firstNs)
                .thenComparing(place -> place.firstThread))
        .map(
            place ->
                new Divergence(
                    place.previous,
                    place.next,
                    place.amounts.get(UNMATCHED),
                    place.amounts.get(DIFFERING),
                    place.firstThread,
                    place.firstNs))
        .toList();
  }
}
