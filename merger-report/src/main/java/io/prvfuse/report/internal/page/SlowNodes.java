package io.prvfuse.report.internal.page;

import io.prvfuse.analysis.Outliers;
import io.prvfuse.analysis.Standing;
import io.prvfuse.api.ThreadId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The base's nodes and ranks that ran the same work too slowly or too fast. */
record SlowNodes(List<String> findings, List<Outlier> outliers) {
  private static final int MOST_OF_A_KIND = 20;

  /** A node, or a rank on it. */
  record Outlier(
      String node,
      @Nullable ThreadId rank,
      double timePercent,
      double workPercent,
      String verdict) {}

  static SlowNodes of(Outliers outliers) {
    return new SlowNodes(
        outliers.findings(),
        Stream.concat(oddest(outliers.nodes()), oddest(outliers.ranks())).toList());
  }

  private static Stream<Outlier> oddest(List<Standing> peers) {
    return peers.stream()
        .filter(Standing::isOutlier)
        .sorted(Comparator.comparingDouble(peer -> -Math.abs(peer.timePercent())))
        .limit(MOST_OF_A_KIND)
        .map(
            peer ->
                new Outlier(
                    peer.node(),
                    peer.rank().orElse(null),
                    peer.timePercent(),
                    peer.workPercent(),
                    peer.verdict().label()));
  }
}
