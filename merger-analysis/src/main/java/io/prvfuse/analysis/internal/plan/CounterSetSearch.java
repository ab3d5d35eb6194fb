package io.prvfuse.analysis.internal.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Packs counters into the fewest sets, and then brings each wanted group into one set where that
 * needs no further set. It is a backtracking search; both its steps and its questions to the
 * hardware are bounded, so that it ends soon and always with the same result.
 */
final class CounterSetSearch {
  private static final int STEPS_PER_SEARCH = 200_000;
  private static final int QUESTIONS_FOR_FEWER_SETS = 300;
  private static final int QUESTIONS_FOR_REPACKING = 150;
  private static final int QUESTIONS_PER_GROUP = 30;

  private final int counters;
  private final int capacity;
  private final @Nullable Predicate<BitSet> hardware;
  private final List<BitSet> accepted = new ArrayList<>();
  private final List<BitSet> refused = new ArrayList<>();
  private int stepsLeft;
  private int questionsLeft;
  private boolean fewest = true;

  /**
   * A search over the counters from 0 to {@code counters - 1}, each of which can be counted alone.
   *
   * @param hardware whether some counters can be counted together; null if any can
   */
  CounterSetSearch(int counters, int capacity, @Nullable Predicate<BitSet> hardware) {
    this.counters = counters;
    this.capacity = capacity;
    this.hardware = hardware;
  }

  /** The sets. Of groups that exclude each other, the earlier one is kept together. */
  List<BitSet> pack(List<BitSet> groups) {
    List<BitSet> best = search(List.of(), counters, Integer.MAX_VALUE).orElseThrow();
    while ((best.size() - 1) * capacity >= counters) {
      Optional<List<BitSet>> fewer = search(List.of(), best.size() - 1, QUESTIONS_FOR_FEWER_SETS);
      if (fewer.isEmpty()) {
        fewest = stepsLeft > 0 && questionsLeft > 0;
        break;
      }
      best = fewer.get();
    }
    return keepTogether(groups, best);
  }

  /** At most so many sets, if a short search finds them. */
  Optional<List<BitSet>> packInto(int mostSets, List<BitSet> groups) {
    return search(List.of(), mostSets, QUESTIONS_FOR_REPACKING)
        .map(sets -> keepTogether(groups, sets));
  }

  private List<BitSet> keepTogether(List<BitSet> groups, List<BitSet> sets) {
    List<BitSet> best = sets;
    List<BitSet> kept = new ArrayList<>();
    for (BitSet group : groups) {
      kept.add(group);
      if (best.stream().noneMatch(set -> holds(set, group))) {
        Optional<List<BitSet>> together = search(kept, best.size(), QUESTIONS_PER_GROUP);
        if (together.isPresent()) {
          best = together.get();
        } else {
          kept.remove(kept.size() - 1);
        }
      }
    }
    return best;
  }

  /** Whether the last packing is known to have the fewest sets. */
  boolean isFewest() {
    return fewest;
  }

  private Optional<List<BitSet>> search(List<BitSet> groups, int mostSets, int questions) {
    List<BitSet> items = new ArrayList<>(groups);
    items.sort(Comparator.comparingInt(group -> -group.cardinality()));
    for (int counter = 0; counter < counters; counter++) {
      BitSet alone = new BitSet();
      alone.set(counter);
      items.add(alone);
    }
    stepsLeft = STEPS_PER_SEARCH;
    questionsLeft = questions;
    List<BitSet> sets = new ArrayList<>();
    return place(items, sets, mostSets) ? Optional.of(sets) : Optional.empty();
  }

  private boolean place(List<BitSet> items, List<BitSet> sets, int mostSets) {
    if (items.isEmpty()) {
      return true;
    }
    if (--stepsLeft <= 0 || !hasRoomForTheRest(sets, mostSets)) {
      return false;
    }
    BitSet item = items.get(0);
    List<BitSet> rest = items.subList(1, items.size());
    if (sets.stream().anyMatch(set -> holds(set, item))) {
      return place(rest, sets, mostSets);
    }
    for (int i = 0; i < sets.size(); i++) {
      BitSet before = sets.get(i);
      BitSet joined = (BitSet) before.clone();
      joined.or(item);
      if (fits(joined)) {
        sets.set(i, joined);
        if (place(rest, sets, mostSets)) {
          return true;
        }
        sets.set(i, before);
      }
    }
    if (sets.size() < mostSets && fits(item)) {
      sets.add(item);
      if (place(rest, sets, mostSets)) {
        return true;
      }
      sets.remove(sets.size() - 1);
    }
    return false;
  }

  private boolean hasRoomForTheRest(List<BitSet> sets, int mostSets) {
    BitSet placed = new BitSet();
    int room = mostSets * capacity;
    for (BitSet set : sets) {
      placed.or(set);
      room -= set.cardinality();
    }
    return counters - placed.cardinality() <= room;
  }

  private boolean fits(BitSet set) {
    if (set.cardinality() > capacity || refused.stream().anyMatch(part -> holds(set, part))) {
      return false;
    }
    if (hardware == null
        || set.cardinality() == 1
        || accepted.stream().anyMatch(whole -> holds(whole, set))) {
      return true;
    }
    if (--questionsLeft <= 0) {
      stepsLeft = 0;
      return false;
    }
    boolean fits = hardware.test(set);
    (fits ? accepted : refused).add(set);
    return fits;
  }

  private static boolean holds(BitSet whole, BitSet part) {
    BitSet outside = (BitSet) part.clone();
    outside.andNot(whole);
    return outside.isEmpty();
  }
}
