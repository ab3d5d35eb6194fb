package io.prvfuse.analysis.internal.phases;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Follows a phase from one version to the next. A change that makes a phase faster moves its heads
 * to other rates, and so to a cluster of their own. A cluster that one version lacks therefore
 * joins the one that took its place there.
 */
final class VersionLinks {
  // A version lacks a cluster if it has less than this part of the share that another has.
  private static final double LEAST_PRESENCE = 0.2;
  private static final double LEAST_SHARED_PLACES = 0.5;

  private final RateSpace space;

  private record Link(PhaseDraft lopsided, PhaseDraft partner, boolean mutual, double distance) {}

  VersionLinks(RateSpace space) {
    this.space = space;
  }

  /**
   * Joins drafts in place. Those that each lack the other's version go first, the nearest first.
   */
  void join(List<PhaseDraft> drafts) {
    for (Optional<Link> link = best(drafts); link.isPresent(); link = best(drafts)) {
      link.get().partner().absorb(link.get().lopsided());
      drafts.remove(link.get().lopsided());
    }
  }

  private Optional<Link> best(List<PhaseDraft> drafts) {
    return drafts.stream()
        .flatMap(one -> drafts.stream().flatMap(other -> link(one, other).stream()))
        .min(
            Comparator.comparing((Link link) -> !link.mutual())
                .thenComparingDouble(Link::distance));
  }

  private Optional<Link> link(PhaseDraft one, PhaseDraft other) {
    boolean mutual = fillsGapOf(other, one);
    boolean samePlace = one.sharedPlaces(other) >= LEAST_SHARED_PLACES;
    boolean sameMix = haveSameMix(one, other);
    return fillsGapOf(one, other) && (mutual ? samePlace || sameMix : samePlace && sameMix)
        ? Optional.of(new Link(one, other, mutual, space.distance(one.sums, other.sums)))
        : Optional.empty();
  }

  private static boolean fillsGapOf(PhaseDraft draft, PhaseDraft filler) {
    return IntStream.range(0, draft.shares.length)
        .anyMatch(version -> lacks(draft, version) && !lacks(filler, version));
  }

  private static boolean lacks(PhaseDraft draft, int version) {
    return draft.shares[version] < LEAST_PRESENCE * Arrays.stream(draft.shares).max().orElse(0);
  }

  private boolean haveSameMix(PhaseDraft one, PhaseDraft other) {
    int[] mix =
        IntStream.range(0, space.rates.size())
            .filter(rate -> space.rates.get(rate).isMix())
            .toArray();
    return mix.length > 0
        && IntStream.of(mix).noneMatch(rate -> space.separates(one.sums, other.sums, rate));
  }
}
