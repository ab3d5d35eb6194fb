package io.prvfuse.analysis.internal.outliers;

import io.prvfuse.analysis.Standing;
import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.ThreadWalk;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Ranks or nodes, to be judged against each other. */
public final class PeerComparison {
  private static final double LIMIT_IN_DEVIATIONS = 3;

  private final List<Peer> peers;

  private record Peer(String node, Optional<ThreadId> rank, double slowdown, double work) {}

  private PeerComparison(List<Peer> peers) {
    this.peers = peers;
  }

  /** Measures each group of threads as one rank, with the work counter at this index or -1. */
  public static PeerComparison ofRanks(Run run, List<List<ThreadId>> groups, int counter) {
    List<RankWork> ranks = new ArrayList<>();
    ThreadWalk.byGroup(
        run, groups, "comparing nodes", group -> new RankWork(run, group, counter), ranks::add);
    // Too few ranks to judge still get their figures.
    int fewest = Math.min(RobustScale.FEWEST_VALUES, Math.max(2, ranks.size()));
    Map<CallPair, RankWork.Usual> usual = RankWork.usual(ranks, fewest);
    return new PeerComparison(
        ranks.stream()
            .map(
                rank ->
                    new Peer(
                        run.node(rank.rank()),
                        Optional.of(rank.rank()),
                        rank.slowdown(usual),
                        counter < 0 ? Double.NaN : rank.work()))
            .toList());
  }

  /** Each node as the median of its ranks, so that one slow rank does not condemn its node. */
  public PeerComparison byNode() {
    Map<String, List<Peer>> nodes =
        peers.stream()
            .collect(Collectors.groupingBy(Peer::node, LinkedHashMap::new, Collectors.toList()));
    return new PeerComparison(
        nodes.entrySet().stream()
            .map(
                node ->
                    new Peer(
                        node.getKey(),
                        Optional.empty(),
                        RobustScale.median(node.getValue(), Peer::slowdown),
                        RobustScale.median(node.getValue(), Peer::work)))
            .toList());
  }

  public List<Standing> standings() {
    RobustScale speed = new RobustScale(peers.stream().mapToDouble(Peer::slowdown).toArray());
    RobustScale work = new RobustScale(peers.stream().mapToDouble(Peer::work).toArray());
    return peers.stream()
        .map(
            peer ->
                new Standing(
                    peer.node(),
                    peer.rank(),
                    speed.percent(peer.slowdown()),
                    speed.deviations(peer.slowdown()),
                    work.percent(peer.work()),
                    verdict(speed.deviations(peer.slowdown()), work.deviations(peer.work()))))
        .toList();
  }

  private static Standing.Verdict verdict(double time, double work) {
    if (Math.abs(time) > LIMIT_IN_DEVIATIONS) {
      if (Double.isNaN(work)) {
        return time > 0 ? Standing.Verdict.LONGER : Standing.Verdict.SHORTER;
      }
      return time > 0 ? Standing.Verdict.SLOW : Standing.Verdict.FAST;
    }
    if (Math.abs(work) > LIMIT_IN_DEVIATIONS) {
      return work > 0 ? Standing.Verdict.MORE_WORK : Standing.Verdict.LESS_WORK;
    }
    return Double.isNaN(time) ? Standing.Verdict.UNJUDGED : Standing.Verdict.NORMAL;
  }
}
