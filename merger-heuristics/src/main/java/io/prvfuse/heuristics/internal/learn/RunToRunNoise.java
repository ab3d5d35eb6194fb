package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.evidence.Tolerance;
import io.prvfuse.heuristics.internal.learn.LookAlikes.Couple;
import io.prvfuse.heuristics.internal.learn.MarginsBySize.Seen;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much one counter varies when the same work is done again. */
final class RunToRunNoise {
  /** Where nothing is known, a noisy value may be off by as much as itself. */
  private static final Margin UNKNOWN = new Margin(1, 0.5);

  /** Ranks also differ in their data, which runs do not, so they widen a margin by this at most. */
  private static final double MOST_OF_A_PROCESS = 2;

  private final @Nullable Tolerance tolerance;
  private final Scatter nearest;
  private final Scatter acrossRanks;

  /** What some look-alikes show. */
  private static final class Scatter {
    /** By site and size class, the margin for each unit of work. */
    final Long2ObjectOpenHashMap<Margin> ofSites = new Long2ObjectOpenHashMap<>();

    /** For sites with too few look-alikes, the margin as a share of the value. */
    final MarginsBySize elsewhere;

    Scatter(List<Couple> couples, int counter) {
      Long2ObjectOpenHashMap<DoubleArrayList> errors = new Long2ObjectOpenHashMap<>();
      List<Seen> shares = new ArrayList<>();
      for (Couple couple : couples) {
        if (couple.has(counter)) {
          double error = couple.difference(counter);
          errors
              .computeIfAbsent(couple.cell(), (long cell) -> new DoubleArrayList())
              .add(error / couple.larger().work());
          shares.add(new Seen(couple.larger().size(), error / (couple.value(counter) + 1)));
        }
      }
      errors.forEach(
          (cell, ofCell) -> {
            if (ofCell.size() >= Margin.FEWEST_ERRORS) {
              ofSites.put(cell, Margin.of(ofCell.toDoubleArray()));
            }
          });
      elsewhere = new MarginsBySize(shares);
    }

    @Nullable Margin of(long site, double size, double work, double value) {
      Margin ofSite = ofSites.get(LookAlikes.cell(site, size));
      if (ofSite != null) {
        return ofSite.times(work);
      }
      Margin share = elsewhere.at(size);
      return share == null ? null : share.times(value + 1);
    }
  }

  RunToRunNoise(LookAlikes lookAlikes, int counter) {
    tolerance = lookAlikes.tolerance(counter);
    nearest = new Scatter(lookAlikes.ofSameWork(), counter);
    acrossRanks = new Scatter(tolerance == null ? lookAlikes.acrossRanks() : List.of(), counter);
  }

  /** How far another run's count of the same work may be from a value. */
  Margin of(long site, double size, double work, double value) {
    Margin margin = nearest.of(site, size, work, value);
    margin = margin == null ? UNKNOWN.times(value + 1) : margin;
    if (tolerance != null) {
      return margin.atMost(tolerance.width(value));
    }
    Margin wider = acrossRanks.of(site, size, work, value);
    return wider != null && wider.bound() > margin.bound()
        ? wider.atMost(MOST_OF_A_PROCESS * margin.bound())
        : margin;
  }
}
