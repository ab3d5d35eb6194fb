package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.learn.LookAlikes.Couple;
import io.prvfuse.heuristics.internal.learn.MarginsBySize.Seen;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** How much one counter varies when the same work is done again. */
final class RunToRunNoise {
  /** Where nothing is known, a noisy value may be off by as much as itself. */
  private static final Margin UNKNOWN = new Margin(1, 0.5);

  /** By site and size class, the margin for each unit of work. */
  private final Long2ObjectOpenHashMap<Margin> ofSites = new Long2ObjectOpenHashMap<>();

  /** For sites with too few look-alikes, the margin as a share of the value. */
  private final MarginsBySize elsewhere;

  private final boolean steady;

  RunToRunNoise(LookAlikes lookAlikes, int counter) {
    steady = lookAlikes.isSteady(counter);
    Long2ObjectOpenHashMap<DoubleArrayList> errors = new Long2ObjectOpenHashMap<>();
    List<Seen> shares = new ArrayList<>();
    for (Couple couple : lookAlikes.ofSameWork()) {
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

  /** How far another run's count of the same work may be from a value. */
  Margin of(long site, double size, double work, double value) {
    Margin ofSite = ofSites.get(LookAlikes.cell(site, size));
    if (ofSite != null) {
      return ofSite.times(work);
    }
    Margin share = elsewhere.at(size);
    Margin margin = (share == null ? UNKNOWN : share).times(value + 1);
    return steady ? margin.atMost(LookAlikes.slack(value)) : margin;
  }
}
