package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.paraver.Paraver;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How a merge of two generated runs paired the bursts that are in both.
 *
 * @param wrongButConfirmed pairs of different bursts that the anchor let pass
 */
record Score(
    int common,
    int right,
    int wrongButConfirmed,
    List<String> warnings,
    Map<Stage, Integer> stages) {
  private static final int IDENTITY = 1;

  static Score of(Fusion.Builder fusion, Path base, Path other) {
    try (Runs runs = Paraver.readAll(List.of(base, other));
        FusedTable fused = fusion.minMatchPercent(0).build().fuse(runs)) {
      Set<Long> inOther = identities(fused.run(2));
      Set<String> sources = new HashSet<>();
      Map<Stage, Integer> stages = new EnumMap<>(Stage.class);
      int common = 0;
      int right = 0;
      int wrong = 0;
      for (ThreadId thread : fused.threads()) {
        FusedBursts bursts = fused.bursts(thread);
        Pairing pairing = bursts.pairing(2);
        for (int burst = 0; burst < bursts.size(); burst++) {
          long identity = bursts.count(IDENTITY, burst, Part.HEAD);
          common += identity > 0 && inOther.contains(identity) ? 1 : 0;
          if (pairing.isPaired(burst)) {
            BurstTable source = pairing.sourceTable(burst);
            assertThat(sources.add(source.thread() + ":" + pairing.sourceBurst(burst)))
                .as("pairs are one to one")
                .isTrue();
            long found = source.count(IDENTITY, pairing.sourceBurst(burst), Part.HEAD);
            right += identity > 0 && found == identity ? 1 : 0;
            wrong +=
                found != identity
                        && identity > 0
                        && found > 0
                        && pairing.verdict(burst) == Status.CONFIRMED
                    ? 1
                    : 0;
            stages.merge(pairing.stage(burst), 1, Integer::sum);
          }
        }
      }
      return new Score(common, right, wrong, fused.summary().warnings(), stages);
    }
  }

  double rightShare() {
    return (double) right / common;
  }

  private static Set<Long> identities(Run run) {
    Set<Long> identities = new HashSet<>();
    for (ThreadId thread : run.threads()) {
      BurstTable bursts = run.bursts(thread);
      IntStream.range(0, bursts.size())
          .forEach(burst -> identities.add(bursts.count(IDENTITY, burst, Part.HEAD)));
    }
    return identities;
  }
}
