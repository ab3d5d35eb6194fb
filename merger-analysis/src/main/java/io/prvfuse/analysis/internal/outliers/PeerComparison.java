package io.prvfuse.analysis.internal.outliers;

import io.prvfuse.analysis.Standing;
import io.prvfuse.analysis.internal.bursts.Ranks;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** The ranks or the nodes of a run, to be judged against each other. */
public final class PeerComparison {
  private static final int BYTES_PER_REGION = 130;
  private static final double LIMIT_IN_DEVIATIONS = 3;
  // A lasting fault shows in each run with at least this share of its mean effect.
  private static final double LEAST_SHARE_IN_EACH_RUN = 1.0 / 3;

  private final List<Peer> peers;

  record Peer(String node, Optional<ThreadId> rank, double slowdown, double work) {
    Object key() {
      return rank.isPresent() ? rank.get() : node;
    }
  }

  /**
   * A peer as all runs show it.
   *
   * @param timePercents its extra time for the same work in each run
   * @param isPassing whether it stands out on average, but only because of some of the runs
   */
  public record Judgement(Standing standing, List<Double> timePercents, boolean isPassing) {}

  PeerComparison(List<Peer> peers) {
    this.peers = peers;
  }

  /** Measures the ranks by some of their threads, with the work counter at this index or -1. */
  public static Visit.Sink<?, PeerComparison> ofRanks(
      Run run, Predicate<ThreadId> threads, int counter, TimeWindow window) {
    List<RankWork> ranks = new ArrayList<>();
    return new Visit.Sink<RankWork, PeerComparison>() {
      @Override
      public boolean wants(ThreadId thread) {
        return threads.test(thread);
      }

      @Override
      public RankWork take(BurstTable bursts) {
        return new RankWork(bursts, counter, window);
      }

      @Override
      public long heldBytes(RankWork thread) {
        return (long) BYTES_PER_REGION * thread.regionCount();
      }

      @Override
      public void add(RankWork thread) {
        RankWork last = ranks.isEmpty() ? null : ranks.get(ranks.size() - 1);
        if (last != null && Ranks.isShared(last.rank(), thread.rank())) {
          last.addAll(thread);
        } else {
          ranks.add(thread);
        }
      }

      @Override
      public PeerComparison finish() {
        return of(run, ranks, counter);
      }
    };
  }

  private static PeerComparison of(Run run, List<RankWork> ranks, int counter) {
    // Too few ranks to judge still get their figures.
    int fewest = Math.min(RobustScale.FEWEST_VALUES, Math.max(2, ranks.size()));
    double[] slowdowns = RankWork.slowdowns(ranks, fewest);
    return new PeerComparison(
        IntStream.range(0, ranks.size())
            .mapToObj(
                i ->
                    new Peer(
                        run.node(ranks.get(i).rank()),
                        Optional.of(ranks.get(i).rank()),
                        slowdowns[i],
                        counter < 0 ? Double.NaN : ranks.get(i).work()))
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

  /** Judges the peers of the first run by their means over all runs. */
  public static List<Judgement> judge(List<PeerComparison> runs) {
    List<Peer> peers = runs.get(0).peers;
    double[][] slowdowns = byPeerAndRun(runs, Peer::slowdown);
    double[] slowdown = means(slowdowns);
    double[] work = means(byPeerAndRun(runs, Peer::work));
    RobustScale timeScale = new RobustScale(slowdown);
    RobustScale workScale = new RobustScale(work);
    DoublePredicate beyondChance = BeyondChance.among(slowdown);
    List<Judgement> judgements = new ArrayList<>();
    for (int i = 0; i < peers.size(); i++) {
      double percent = timeScale.percent(slowdown[i]);
      double deviations = timeScale.deviations(slowdown[i]);
      List<Double> percents = Arrays.stream(slowdowns[i]).map(timeScale::percent).boxed().toList();
      boolean odd = Math.abs(deviations) > LIMIT_IN_DEVIATIONS && beyondChance.test(slowdown[i]);
      boolean lasts = percents.stream().allMatch(each -> each / percent >= LEAST_SHARE_IN_EACH_RUN);
      Standing standing =
          new Standing(
              peers.get(i).node(),
              peers.get(i).rank(),
              percent,
              deviations,
              workScale.percent(work[i]),
              verdict(odd && lasts, deviations, workScale.deviations(work[i])));
      judgements.add(new Judgement(standing, percents, odd && !lasts));
    }
    return judgements;
  }

  /** A figure over its run's median, so that a run that was slow on all nodes counts no more. */
  private static double[][] byPeerAndRun(List<PeerComparison> runs, ToDoubleFunction<Peer> figure) {
    List<Peer> peers = runs.get(0).peers;
    double[][] values = new double[peers.size()][runs.size()];
    for (int run = 0; run < runs.size(); run++) {
      double median = RobustScale.median(runs.get(run).peers, figure);
      Map<Object, Double> byKey =
          runs.get(run).peers.stream().collect(Collectors.toMap(Peer::key, figure::applyAsDouble));
      for (int i = 0; i < peers.size(); i++) {
        values[i][run] = byKey.getOrDefault(peers.get(i).key(), Double.NaN) / median;
      }
    }
    return values;
  }

  private static double[] means(double[][] rows) {
    return Arrays.stream(rows).mapToDouble(StatUtils::mean).toArray();
  }

  private static Standing.Verdict verdict(boolean timeIsOdd, double time, double work) {
    if (timeIsOdd) {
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
