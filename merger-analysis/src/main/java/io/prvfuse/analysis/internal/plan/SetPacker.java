package io.prvfuse.analysis.internal.plan;

import io.prvfuse.api.Metric;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packs named counters into sets that suit the wanted metrics. */
public final class SetPacker {
  private final List<Metric> metrics;
  private final int perRun;
  private final @Nullable Predicate<List<String>> hardware;

  /**
   * The sets, in the order of the runs.
   *
   * @param isFewest whether it is known that no fewer sets will do
   */
  public record Packing(List<List<String>> sets, boolean isFewest) {}

  /**
   * A packer for sets of at most {@code perRun} counters.
   *
   * @param hardware whether some counters can be counted together; null if that is not known
   */
  public SetPacker(List<Metric> metrics, int perRun, @Nullable Predicate<List<String>> hardware) {
    this.metrics = metrics;
    this.perRun = perRun;
    this.hardware = hardware;
  }

  /** The fewest sets that each begin with the anchor, and together hold the other counters. */
  public Packing pack(String anchor, List<String> others) {
    List<String> shared = List.of(anchor);
    CounterSetSearch search = search(shared, others);
    List<BitSet> packed = others.isEmpty() ? List.of(new BitSet()) : search.pack(groups(others));
    return new Packing(runs(packed, shared, others), search.isFewest());
  }

  /** Sets that each begin with all the shared counters, if they are no worse than the old sets. */
  Optional<List<List<String>>> repack(List<List<String>> old, List<String> shared) {
    List<String> others =
        old.stream()
            .flatMap(List::stream)
            .filter(name -> !shared.contains(name))
            .distinct()
            .toList();
    if (others.size() > old.size() * (perRun - shared.size())
        || !others.stream()
            .allMatch(name -> fits(Stream.concat(shared.stream(), Stream.of(name)).toList()))) {
      return Optional.empty();
    }
    return search(shared, others)
        .packInto(old.size(), groups(others))
        .map(packed -> runs(packed, shared, others))
        .filter(sets -> isNoWorse(sets, old));
  }

  private CounterSetSearch search(List<String> shared, List<String> others) {
    return new CounterSetSearch(
        others.size(),
        perRun - shared.size(),
        hardware == null ? null : set -> fits(named(shared, set, others)));
  }

  /** A merged trace has the times of the first run alone, so the rates' counters belong there. */
  private List<List<String>> runs(List<BitSet> packed, List<String> shared, List<String> others) {
    return packed.stream()
        .map(set -> named(shared, set, others))
        .sorted(Comparator.comparingLong(set -> -ratesIn(set)))
        .toList();
  }

  boolean fits(List<String> set) {
    return set.size() <= perRun && (hardware == null || hardware.test(set));
  }

  boolean isChecked() {
    return hardware != null;
  }

  /** Whether the new sets keep together all operands that the old ones do, and as many rates. */
  private boolean isNoWorse(List<List<String>> sets, List<List<String>> old) {
    return ratesIn(sets.get(0)) >= ratesIn(old.get(0))
        && metrics.stream()
            .allMatch(metric -> hasOperands(sets, metric) || !hasOperands(old, metric));
  }

  private static boolean hasOperands(List<List<String>> sets, Metric metric) {
    return sets.stream().anyMatch(set -> set.containsAll(metric.formula().counters()));
  }

  /** The metrics' operands. Small groups come first, since they leave room for more. */
  private List<BitSet> groups(List<String> names) {
    List<BitSet> groups = new ArrayList<>();
    for (Metric metric : metrics) {
      BitSet group = new BitSet();
      metric.formula().counters().stream()
          .filter(names::contains)
          .forEach(name -> group.set(names.indexOf(name)));
      groups.add(group);
    }
    return groups.stream()
        .filter(group -> group.cardinality() > 1)
        .distinct()
        .sorted(Comparator.comparingInt(BitSet::cardinality))
        .toList();
  }

  private static List<String> named(List<String> shared, BitSet set, List<String> names) {
    return Stream.concat(shared.stream(), set.stream().mapToObj(names::get)).toList();
  }

  private long ratesIn(List<String> set) {
    return metrics.stream()
        .map(Metric::formula)
        .filter(formula -> formula.usesTime() && set.containsAll(formula.counters()))
        .count();
  }
}
