package io.prvfuse.analysis.internal.phases;

import io.prvfuse.analysis.Phase;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Site;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Phases that were learnt from a sample. A head belongs to the phase of the nearest centre. The
 * steps are {@link HeadSample}, {@link Clustering}, {@link VersionLinks} and {@link PlaceNames}.
 */
public final class PhaseModel {
  private static final int HEADS_TO_CLUSTER = 5000;
  private static final long USUAL_SHORTEST_NS = 10_000;
  private static final double MOST_SHARE_TOO_SHORT = 0.05;

  private final RateSpace space;
  private final long shortestNs;
  private final double[][] centres;
  private final int[] phaseOfCentre;
  private final List<Head> sample;
  private final List<Phase> phases = new ArrayList<>();

  /** Learns from the runs of one or more versions, which weigh the same. */
  public PhaseModel(List<? extends Run> versions) {
    List<Rate> rates = Rate.sharedBy(versions);
    Set<Site> sites = ConcurrentHashMap.newKeySet();
    List<List<Head>> byVersion = new ArrayList<>();
    for (Run run : versions) {
      byVersion.add(
          rates.isEmpty() ? List.of() : HeadSample.of(run, byVersion.size(), rates, sites));
    }
    shortestNs =
        byVersion.stream().anyMatch(PhaseModel::isFineGrained)
            ? HeadSample.SHORTEST_NS
            : USUAL_SHORTEST_NS;
    List<Head> heads = byVersion.stream().flatMap(all -> asShares(all).stream()).toList();
    sample = Head.thinned(heads, HEADS_TO_CLUSTER);
    space = new RateSpace(rates, sample);
    centres = Clustering.of(space, sample).stream().map(space::centre).toArray(double[][]::new);

    List<PhaseDraft> drafts = drafts(heads, versions.size(), new PlaceNames(sites, sample));
    new VersionLinks(space).join(drafts);
    drafts.sort(Comparator.comparingDouble(draft -> -draft.weight()));
    phaseOfCentre = new int[centres.length];
    for (PhaseDraft draft : drafts) {
      phases.add(new Phase(phases.size() + 1, draft.place(), draft.traits(space, drafts)));
      draft.clusters.forEach(cluster -> phaseOfCentre[cluster] = phases.size());
    }
  }

  public List<Phase> phases() {
    return List.copyOf(phases);
  }

  public List<Rate> rates() {
    return space.rates;
  }

  /** The heads that were clustered. Their weights are shares of their version's time. */
  public List<Head> sample() {
    return sample;
  }

  public int phaseOf(float[] rates) {
    return phaseOfCentre[space.nearest(rates, centres)];
  }

  public int[] phasesOf(Run run, BurstColumns bursts) {
    int[] numbers = new int[bursts.size()];
    RateReader reader = new RateReader(space.rates, run, bursts);
    float[] rates = new float[space.rates.size()];
    // A head is mostly like the last one that followed the same call.
    int[] lastAfterSite = new int[bursts.calls.sites.size()];
    for (int burst = 0; burst < numbers.length && !phases.isEmpty(); burst++) {
      if (bursts.usefulNs(burst, Part.HEAD) >= shortestNs && reader.read(burst, rates)) {
        int site = bursts.calls.site[burst];
        lastAfterSite[site] = space.nearest(rates, centres, lastAfterSite[site]);
        numbers[burst] = phaseOfCentre[lastAfterSite[site]];
      }
    }
    return numbers;
  }

  private static boolean isFineGrained(List<Head> heads) {
    return weightOf(heads.stream().filter(head -> head.usefulNs() < USUAL_SHORTEST_NS))
        > MOST_SHARE_TOO_SHORT * weightOf(heads.stream());
  }

  private List<Head> asShares(List<Head> heads) {
    double all = weightOf(heads.stream());
    return heads.stream()
        .filter(head -> head.usefulNs() >= shortestNs)
        .map(head -> head.weighing(head.weight() / all))
        .toList();
  }

  private static double weightOf(Stream<Head> heads) {
    return heads.mapToDouble(Head::weight).sum();
  }

  private List<PhaseDraft> drafts(List<Head> heads, int versions, PlaceNames names) {
    List<PhaseDraft> drafts = new ArrayList<>();
    for (int cluster = 0; cluster < centres.length; cluster++) {
      drafts.add(new PhaseDraft(cluster, versions, space.rates.size()));
    }
    int nearest = 0;
    for (Head head : heads) {
      nearest = space.nearest(head.rates(), centres, nearest);
      drafts.get(nearest).add(head, names.of(head.place()), space.rates);
    }
    drafts.removeIf(draft -> draft.weight() == 0);
    return drafts;
  }
}
