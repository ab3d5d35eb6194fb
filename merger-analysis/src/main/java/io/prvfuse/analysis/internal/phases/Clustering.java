package io.prvfuse.analysis.internal.phases;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the clusters of a sample, with no parameter and no random choice.
 *
 * <p>Bisecting k-means first cuts the heads into more clusters than there can be phases. Ward's
 * method then joins the two whose union adds the least scatter, until ten are left, and goes on
 * among those that no rate tells apart. So noise ends as one cluster, a clear kind keeps its own
 * however small it is, and a wide range of behaviour is cut into steps. Heads weigh as their time.
 *
 * <p>The cost is linear in the heads and in the rates. Of more than ten kinds, the nearest share a
 * cluster. The clusterers of commons-math take neither weights nor missing values.
 */
final class Clustering {
  private static final int FIRST_CLUSTERS = 32;
  private static final int MOST_CLUSTERS = 10;
  private static final int ROUNDS = 4;
  // From here on, each join is worth a round of k-means.
  private static final int REFINED_CLUSTERS = MOST_CLUSTERS + 3;

  private final RateSpace space;
  private final List<Head> heads;

  private record Group(List<Head> heads, Cluster cluster) {}

  private Clustering(RateSpace space, List<Head> heads) {
    this.space = space;
    this.heads = heads;
  }

  static List<Cluster> of(RateSpace space, List<Head> heads) {
    Clustering clustering = new Clustering(space, heads);
    return heads.isEmpty() ? List.of() : clustering.joined(clustering.bisected());
  }

  private List<Cluster> bisected() {
    List<Group> groups = new ArrayList<>(List.of(group(heads)));
    while (groups.size() < FIRST_CLUSTERS) {
      Group widest =
          Collections.max(
              groups, Comparator.comparingDouble(group -> space.scatter(group.cluster())));
      List<Group> halves = halves(widest);
      if (halves.size() < 2) {
        break;
      }
      groups.removeIf(group -> group.cluster().equals(widest.cluster()));
      groups.addAll(halves);
    }
    return refined(groups.stream().map(Group::cluster).toList());
  }

  /** Cuts at the mean of the rate that scatters most, and lets k-means move the cut. */
  private List<Group> halves(Group group) {
    int widest =
        IntStream.range(0, space.rates.size())
            .boxed()
            .max(Comparator.comparingDouble(rate -> space.scatter(group.cluster(), rate)))
            .orElseThrow();
    double mean = group.cluster().mean(widest);
    List<Group> halves = divided(group.heads(), 2, head -> head.rates()[widest] > mean ? 1 : 0);
    return kMeans(group.heads(), halves.stream().map(Group::cluster).toList());
  }

  private List<Cluster> joined(List<Cluster> first) {
    List<Cluster> clusters = first;
    for (List<Cluster> fewer = joinOne(clusters);
        fewer.size() < clusters.size();
        fewer = joinOne(clusters)) {
      clusters = fewer.size() <= REFINED_CLUSTERS ? refined(fewer) : fewer;
    }
    return clusters;
  }

  /** The clusters after the cheapest join that is allowed, or the same if there is none. */
  private List<Cluster> joinOne(List<Cluster> clusters) {
    List<Cluster> cheapest = List.of();
    double least = Double.POSITIVE_INFINITY;
    for (int index = 0; index < clusters.size(); index++) {
      Cluster one = clusters.get(index);
      for (Cluster other : clusters.subList(0, index)) {
        double cost = space.scatter(one.plus(other)) - space.scatter(one) - space.scatter(other);
        if (cost < least && (clusters.size() > MOST_CLUSTERS || !space.areDistinct(one, other))) {
          least = cost;
          cheapest = List.of(one, other);
        }
      }
    }
    List<Cluster> after = new ArrayList<>(clusters);
    after.removeAll(cheapest);
    cheapest.stream().reduce(Cluster::plus).ifPresent(after::add);
    return after;
  }

  private List<Cluster> refined(List<Cluster> clusters) {
    return kMeans(heads, clusters).stream().map(Group::cluster).toList();
  }

  private List<Group> kMeans(List<Head> members, List<Cluster> start) {
    List<Group> groups = List.of();
    List<Cluster> clusters = start;
    for (int round = 0; round < ROUNDS; round++) {
      double[][] centres = clusters.stream().map(space::centre).toArray(double[][]::new);
      groups = divided(members, centres.length, head -> space.nearest(head.rates(), centres));
      clusters = groups.stream().map(Group::cluster).toList();
    }
    return groups;
  }

  /** The groups that are not empty. */
  private List<Group> divided(List<Head> members, int count, ToIntFunction<Head> groupOf) {
    List<List<Head>> lists = Stream.<List<Head>>generate(ArrayList::new).limit(count).toList();
    members.forEach(head -> lists.get(groupOf.applyAsInt(head)).add(head));
    return lists.stream().filter(list -> !list.isEmpty()).map(this::group).toList();
  }

  private Group group(List<Head> members) {
    return new Group(members, Cluster.of(members, space.rates.size()));
  }
}
