package io.prvfuse.otf2;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.testkit.ProjectFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives that Score-P recorded have the bursts that otf2-print's text shows. */
class RecordedArchivesTest {
  private static final Pattern CLOCK = Pattern.compile("Seconds: (\\d+), Global Offset: (\\d+)");

  @Test
  void luleshHasTheOraclesBursts() {
    assertSameBursts(ProjectFiles.testdata("scorep/ins_mix/traces.otf2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "farm/run1",
        "lts/run1",
        "long/run1",
        "hybrid/ins_mix",
        "public/casita-2_cuda_simple",
        "public/casita-4_mpi_ls_barr",
        "public/motiv-custom_communicator",
        "public/motiv-mpi_pthread_hello_world",
        "public/motiv-partdiff-4",
        "public/pipit-ping-pong-otf2-papi",
        "public/tracer-stencil4d-32"
      })
  void referenceHasTheOraclesBursts(String name) {
    assertSameBursts(ProjectFiles.reference("traces/otf2/" + name + "/traces.otf2"));
  }

  /** A head is one gap between MPI regions, and a tail all the gaps between its polls. */
  private static void assertSameBursts(Path anchor) {
    Matcher clock = CLOCK.matcher(Oracle.print(anchor, "-G"));
    assertThat(clock.find()).isTrue();
    double nsPerTick = 1e9 / Long.parseLong(clock.group(1));
    long first = Long.parseLong(clock.group(2));
    LongUnaryOperator toNs = ticks -> (long) Math.rint((ticks - first) * nsPerTick);
    Map<Long, List<Oracle.Gap>> expected = Oracle.gaps(anchor);
    assertThat(expected).isNotEmpty();
    try (Run run = Otf2.read(anchor)) {
      expected.forEach(
          (location, gaps) -> {
            BurstTable bursts = run.bursts(new ThreadId(1, location.intValue() + 1, 1));
            int next = 0;
            for (int burst = 0; burst < bursts.size(); burst++) {
              Oracle.Gap head = gaps.get(next++);
              assertThat(bursts.beginNs(burst)).isEqualTo(toNs.applyAsLong(head.beginTicks()));
              assertThat(bursts.headEndNs(burst)).isEqualTo(toNs.applyAsLong(head.endTicks()));
              assertCounts(run, bursts, burst, Part.HEAD, List.of(head));
              int firstOfTail = next;
              while (toNs.applyAsLong(gaps.get(next - 1).endTicks()) < bursts.endNs(burst)) {
                next++;
              }
              if (bursts.hasTail(burst)) {
                assertCounts(run, bursts, burst, Part.TAIL, gaps.subList(firstOfTail, next));
              }
            }
            assertThat(next).isEqualTo(gaps.size());
          });
    }
  }

  /** The oracle's counts include the waiting in barriers, so all pieces are added to a head's. */
  private static void assertCounts(
      Run run, BurstTable bursts, int burst, Part part, List<Oracle.Gap> gaps) {
    for (String name : gaps.get(0).counts().keySet()) {
      int counter = run.counterIndex(name);
      long count = bursts.count(counter, burst, part);
      for (int piece = bursts.firstPiece(burst, part);
          part == Part.HEAD && piece < bursts.endPiece(burst, part);
          piece++) {
        if (bursts.pieces().function(piece).contains("barrier")) {
          count += bursts.pieces().count(counter, piece);
        }
      }
      assertThat(count).isEqualTo(gaps.stream().mapToLong(gap -> gap.counts().get(name)).sum());
    }
  }
}
