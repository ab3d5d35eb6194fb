package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.ScratchFolder;
import io.prvfuse.testkit.TraceBuilder;
import io.prvfuse.testkit.Traces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** Random traces through the reader, the merge and the writer. */
@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF)
class RoundTripPropertiesTest {
  private static final List<String> COUNTERS =
      List.of("PAPI_TOT_INS", "PAPI_LD_INS", "net:::BYTES", "PAPI_DP_OPS");
  private static final List<String> CALLS =
      List.of("MPI_Barrier", "MPI_Wait", "MPI_Test", "MPI_Comm_rank");

  private final ScratchFolder scratch = new ScratchFolder();

  @AfterProperty
  void removeFolder() {
    scratch.close();
  }

  /** Writes the seed's run with some of its counters, and gives each head as the reader should. */
  private static List<String> generate(long seed, Path prv, int... kept) {
    Random random = new Random(seed);
    TraceBuilder trace =
        new TraceBuilder(Arrays.stream(kept).mapToObj(COUNTERS::get).toArray(String[]::new));
    List<String> heads = new ArrayList<>();
    for (int task = 1, tasks = 1 + random.nextInt(4); task <= tasks; task++) {
      RankBuilder rank = trace.rank(task).call("MPI_Init");
      for (int burst = 1 + random.nextInt(60); burst > 0; burst--) {
        long begin = rank.now();
        long[] sums = new long[kept.length];
        for (int piece = random.nextInt(4) == 0 ? 3 : 1; piece > 0; piece--) {
          long[] counts = work(random, rank, kept);
          Arrays.setAll(sums, counter -> sums[counter] + counts[counter]);
        }
        heads.add(
            begin
                + "-"
                + rank.now()
                + Arrays.stream(sums).mapToObj(sum -> " " + sum).collect(Collectors.joining()));
        if (random.nextInt(5) == 0) {
          work(random, rank.failedPoll(), kept);
        }
        rank.call(CALLS.get(random.nextInt(CALLS.size())), "f" + random.nextInt(3));
      }
    }
    trace.write(prv);
    return heads;
  }

  private static long[] work(Random random, RankBuilder rank, int[] kept) {
    long[] all =
        LongStream.range(0, COUNTERS.size())
            // Only a counter of another PAPI component can be huge in a short burst.
            .map(counter -> random.nextLong() >>> random.nextInt(counter == 2 ? 14 : 33, 64))
            .toArray();
    // Long work with no instructions would show that the counters had stopped.
    all[0] = Math.max(all[0], 1);
    long[] counts = Arrays.stream(kept).mapToLong(counter -> all[counter]).toArray();
    rank.compute(1 + (random.nextLong() >>> (24 + random.nextInt(40))), counts);
    return counts;
  }

  private Path merge(Path base, Path other) {
    try (Runs runs = Paraver.readAll(List.of(base, other));
        FusedTable fused = Fusion.builder().minMatchPercent(0).build().fuse(runs)) {
      Paraver.write(fused, scratch.resolve("merged.prv"));
    }
    return scratch.resolve("merged.prv");
  }

  @Property(seed = "1")
  void whatIsWrittenIsReadBack(@ForAll long seed) {
    Path prv = scratch.resolve("a.prv");
    assertThat(generate(seed, prv, 0, 1, 2, 3)).isEqualTo(read(prv));
  }

  @Property(seed = "2")
  void countersSplitInTwoMergeToTheOriginal(@ForAll long seed, @ForAll boolean anchored) {
    List<String> original = generate(seed, scratch.resolve("all.prv"), 0, 1, 2, 3);
    generate(seed, scratch.resolve("a.prv"), 0, 1);
    generate(seed, scratch.resolve("b.prv"), anchored ? new int[] {0, 2, 3} : new int[] {2, 3});
    assertThat(read(merge(scratch.resolve("a.prv"), scratch.resolve("b.prv")))).isEqualTo(original);
  }

  @Property(seed = "3")
  void evenAMergeWithAnUnrelatedRunKeepsEveryBaseLineInOrder(@ForAll long seed) throws IOException {
    Path base = scratch.resolve("a.prv");
    Path other = scratch.resolve("b.prv");
    generate(seed, base, 0, 1);
    long otherSeed = seed + 1;
    while (new Random(otherSeed).nextInt(4) != new Random(seed).nextInt(4)) {
      otherSeed += 1_000_003;
    }
    generate(otherSeed, other, 0, 3);
    List<String> merged = Files.readAllLines(merge(base, other));
    assertThat(
            merged.stream()
                .filter(
                    line -> !line.matches("#prvfuse:.*|2(:\\d+){5}(:(42000104|910\\d{5}):\\d+)+")))
        .containsExactlyElementsOf(Files.readAllLines(base));
    assertThat(
            merged.stream()
                .filter(line -> line.matches("[12]:.*"))
                .map(line -> Long.valueOf(line.split(":", -1)[5]))
                .toList())
        .isSorted();
  }

  private static List<String> read(Path prv) {
    try (Run run = Paraver.read(prv)) {
      return Traces.bursts(run);
    }
  }
}
