package io.prvfuse.heuristics;

import io.prvfuse.testkit.RankBuilder;
import io.prvfuse.testkit.TraceBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;

/**
 * A generated run of one rank whose true pairing is known: each burst carries its identity in a
 * counter that the matcher never looks at.
 */
final class Program {
  private static final List<String> POINT_TO_POINT =
      List.of("MPI_Irecv", "MPI_Isend", "MPI_Wait", "MPI_Waitall");

  /** A burst and the call that ends it. An extra burst has identity 0. */
  record Step(long identity, long work, String call) {}

  final List<Step> steps;

  private Program(List<Step> steps) {
    this.steps = steps;
  }

  /** A loop whose bursts' work changes from one iteration to the next. */
  static Program loop(Random random, int iterations, boolean collectives) {
    List<String> body = new ArrayList<>();
    for (int i = 3 + random.nextInt(6); i > 0; i--) {
      body.add(POINT_TO_POINT.get(random.nextInt(POINT_TO_POINT.size())));
    }
    if (collectives) {
      body.add("MPI_Allreduce");
    }
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < iterations * body.size(); i++) {
      long work = (long) (20_000 * Math.pow(500, random.nextDouble()));
      steps.add(new Step(i + 1L, work, body.get(i % body.size())));
    }
    return new Program(steps);
  }

  /** The same with groups of calls that only this run makes. */
  Program withExtraCalls(Random random, int groups, int callsInGroup) {
    List<Step> more = new ArrayList<>(steps);
    for (int group = 0; group < groups; group++) {
      int at = 1 + random.nextInt(more.size() - 1);
      String call = random.nextBoolean() ? "MPI_Comm_dup" : "MPI_Barrier";
      more.addAll(at, Collections.nCopies(callsInGroup, new Step(0, 1500, call)));
    }
    return new Program(more);
  }

  /** The same with some calls lost, so that the bursts around each become one. */
  Program withDroppedCalls(Random random, int count) {
    List<Step> fewer = new ArrayList<>(steps);
    for (int i = 0; i < count; i++) {
      int at = random.nextInt(fewer.size() - 1);
      Step lost = fewer.remove(at);
      fewer.set(at, new Step(0, lost.work() + fewer.get(at).work(), fewer.get(at).call()));
    }
    return new Program(fewer);
  }

  Program between(int from, int end) {
    return new Program(steps.subList(from, end));
  }

  /** Writes the run, with jitter on the anchor and a duration for each step's index and work. */
  Path write(Path prv, Random random, long anchorFactor, LongBinaryOperator durationNs) {
    TraceBuilder trace = newTrace(prv);
    RankBuilder rank = trace.rank(1).call("MPI_Init");
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      long counted = anchorFactor * step.work() + random.nextInt(30);
      rank.compute(durationNs.applyAsLong(i, step.work()), counted, step.identity())
          .call(step.call());
    }
    return trace.write(prv);
  }

  Path write(Path prv, Random random) {
    return write(prv, random, 1, (index, work) -> work);
  }

  /** The counter of identities is named after the file, so no two runs share it. */
  static TraceBuilder newTrace(Path prv) {
    return new TraceBuilder("PAPI_TOT_INS", "IDENTITY_" + prv.getFileName().toString().charAt(0));
  }
}
