package io.prvfuse.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Ways in which two runs can differ, for the matcher's tests and for its ablation. */
public enum Scenario {
  /** Nothing differs but the jitter of the reads. */
  SAME_WORK,
  /** Every step does the same work, so any step would agree with any other. */
  STEADY_LOOP,
  /** Each step's work is drawn anew in each run. */
  OTHER_INPUT,
  /** The same, where the steps are so short that a lax jitter would let all of them agree. */
  OTHER_SHORT_STEPS,
  /** The same tasks, shuffled within groups of 50, and told apart by their instructions alone. */
  SHUFFLED_TASKS,
  /** The same, where the tasks are so alike that many have a rival. */
  CROWDED_TASKS,
  /** The same, where half of the second run's tasks are new. */
  HALF_NEW_TASKS,
  /**
   * The same 50 tasks in every iteration, each time in another order, with a barrier after them.
   */
  RECURRING_TASKS,
  /** Shuffled tasks of three fixed sizes, so one pair in three agrees by luck. */
  FEW_SIZES,
  /** The same with two sizes, and with a call among them that the other run does not make. */
  TWO_SIZES,
  /** Shuffled tasks, each followed by a short burst that is always the same. */
  TASKS_WITH_EPILOGUE,
  /** Four ranks draw the tasks from a shared counter, so each lands on any rank. */
  DRAWN_TASKS,
  /** The second run starts 300 steps later. Only the flops show it. */
  SHIFTED_LOOP,
  /** Each run makes some barriers and other calls that the other does not. All steps are alike. */
  EXTRA_CALLS,
  /** The same, where the extra calls are of a kind that the loop makes too. */
  EXTRA_REDUCTIONS,
  /** Each time step begins with a broadcast, and then needs 8 to 14 like iterations. */
  SOLVER_ITERATIONS,
  /** The same, where both runs happen to need equally many iterations in all. */
  SOLVER_SAME_TOTAL,
  /** The same, where the second run stops after nine tenths of the steps. */
  SOLVER_FEWER_STEPS,
  /** The same as the first, where some steps make a barrier after their broadcast. */
  SOLVER_EXTRA_CALLS,
  /** Like steps, of which one in twenty is interrupted by other work. */
  INTERRUPTED_LOOP,
  /** The second run has lost the record of one message, so its channel is shorter. */
  LOST_MESSAGE,
  /** An allocator adds up to 0.05 % of instructions to each step, and all of them are branches. */
  EXTRA_BRANCHES,
  /** The instructions agree, but the second run does eight times the flops. */
  MORE_FLOPS,
  /** The instructions agree, but each step's flops are drawn anew. */
  OTHER_FLOPS,
  /** The same work. The second run counts up to 7 % more flops, as some processors do. */
  OVERCOUNTED_FLOPS,
  /** Shuffled tasks on such a processor. */
  OVERCOUNTED_TASKS,
  /** The same work. The instructions have 2 % of noise, and the flops are exact. */
  NOISY_INSTRUCTIONS,
  /** The same work, where the only counter that tells the steps apart has 0.15 % of noise. */
  SLIGHT_NOISE,
  /** The same work. The base counts 16 times the instructions, in the same time. */
  BROKEN_INSTRUCTIONS;

  private static final int STEPS = 2000;
  private static final int GROUP = 50;
  private static final int SOLVER_STEPS = 2 * GROUP;

  /** The two runs. They share instructions and a second counter, which is 0 unless it matters. */
  public MadeUpRuns make(long seed) {
    Random random = new Random(seed);
    MadeUpRuns runs =
        new MadeUpRuns("PAPI_TOT_INS", this == EXTRA_BRANCHES ? "PAPI_BR_INS" : "PAPI_DP_OPS");
    double[] work = random.doubles(2 * STEPS, 4e6, 6e6).toArray();
    for (int run = 0; run < 2; run++) {
      Steps steps = new Steps(runs, run, random, work);
      List<Integer> shuffled = new ArrayList<>(IntStream.range(0, STEPS).boxed().toList());
      for (int from = 0; from < STEPS; from += GROUP) {
        Collections.shuffle(shuffled.subList(from, from + GROUP), random);
      }
      for (int step = 0; step < STEPS; step++) {
        steps.add(this, step, shuffled.get(step));
      }
    }
    return runs;
  }

  /** Writes the steps of one run. */
  private static final class Steps {
    private final MadeUpRuns runs;
    private final int run;
    private final Random random;
    private final double[] work;

    Steps(MadeUpRuns runs, int run, Random random, double[] work) {
      this.runs = runs;
      this.run = run;
      this.random = random;
      this.work = work;
    }

    /** Adds a step, or in the scenarios of tasks the task whose turn it is. */
    void add(Scenario scenario, int step, int task) {
      int anew = step + run * STEPS;
      switch (scenario) {
        case SAME_WORK -> step(step, work[step], work[step] / 4);
        case STEADY_LOOP -> step(step, 5e6, 0);
        case OTHER_INPUT -> step(anew, work[anew], 0);
        case OTHER_SHORT_STEPS -> step(anew, work[anew] / 2000, 0);
        case SHUFFLED_TASKS -> task(1, task, work[task]);
        case CROWDED_TASKS -> task(1, task, 4e6 + work[task] / 5);
        case FEW_SIZES -> task(1, task, 2e6 * (1 << (int) work[task] % 3));
        case TWO_SIZES -> {
          strayCall(step, run == 0 ? "MPI_Test" : "MPI_Comm_rank");
          task(1, task, 2e6 * (1 + (int) work[task] % 2));
        }
        case HALF_NEW_TASKS -> {
          int number = task + task % 2 * run * STEPS;
          task(1, number, work[number]);
        }
        case RECURRING_TASKS -> {
          task(1, task, work[task % GROUP]);
          if (step % GROUP == GROUP - 1) {
            runs.add(run, 1, "MPI_Barrier", STEPS + step, 1500, 0);
            runs.add(run, 1, "MPI_Wait", 2 * STEPS + step, 1500, 0);
          }
        }
        case TASKS_WITH_EPILOGUE -> {
          runs.add(run, 1, "MPI_Isend", task, jitter(work[task]), 0);
          task(1, STEPS + task, 1500);
        }
        case DRAWN_TASKS -> task(firstFree(), step, work[step]);
        case SHIFTED_LOOP -> step(step + 300 * run, 5e6, work[step + 300 * run] / 4);
        case EXTRA_CALLS, EXTRA_REDUCTIONS -> {
          String unlike = step % 2 == 0 ? "MPI_Barrier" : "MPI_Comm_dup";
          strayCall(step, scenario == EXTRA_CALLS ? unlike : "MPI_Allreduce");
          runs.add(run, 1, step % 4 == 3 ? "MPI_Allreduce" : "MPI_Wait", step, jitter(1e6), 0);
        }
        case SOLVER_ITERATIONS, SOLVER_EXTRA_CALLS ->
            solve(
                step,
                SOLVER_STEPS,
                random.nextInt(8, 15),
                scenario == SOLVER_EXTRA_CALLS && random.nextInt(20) == 0);
        case SOLVER_SAME_TOTAL -> solve(step, SOLVER_STEPS, 8 + (int) work[task] % 7, false);
        case SOLVER_FEWER_STEPS ->
            solve(step, SOLVER_STEPS - 10 * run, random.nextInt(8, 15), false);
        case INTERRUPTED_LOOP -> step(step, 5e6 + (random.nextInt(20) == 0 ? work[anew] : 0), 0);
        case LOST_MESSAGE -> exchange(step, run == 1 && step == 7);
        case EXTRA_BRANCHES -> {
          double extra = step % 4 == run ? random.nextInt(2000) : 0;
          step(step, work[step] + extra, work[step] / 50 + extra);
        }
        case MORE_FLOPS -> step(anew, work[step], work[step] / 16 * (1 + 7 * run));
        case OTHER_FLOPS -> step(anew, work[step], work[anew] / 4);
        case OVERCOUNTED_FLOPS -> step(step, work[step], overcounted(work[step] / 4));
        case OVERCOUNTED_TASKS -> step(task, work[task], overcounted(work[STEPS + task] / 4));
        case NOISY_INSTRUCTIONS -> step(step, noisy(work[step], 0.02), work[step] / 4);
        case SLIGHT_NOISE -> step(step, noisy(work[step], 0.0015), 0);
        case BROKEN_INSTRUCTIONS -> {
          long count = (long) work[step];
          runs.rank(run, 1)
              .compute(count, step + 1L, count * (16 - 15L * run), count / 4)
              .call("MPI_Allreduce");
        }
      }
    }

    private void step(int number, double instructions, double flops) {
      runs.add(run, 1, "MPI_Allreduce", number, jitter(instructions), flops);
    }

    private void task(int rank, int number, double instructions) {
      runs.add(run, rank, "MPI_Wait", number, jitter(instructions), 0);
    }

    private void strayCall(int step, String call) {
      if (random.nextInt(200) == 0) {
        runs.add(run, 1, call, STEPS + step + run * STEPS, 1500, 0);
      }
    }

    private void solve(int step, int steps, int iterations, boolean barrier) {
      if (step < steps) {
        runs.add(run, 1, "MPI_Bcast", 100 * step, jitter(2e7), 0);
        if (barrier) {
          runs.add(run, 1, "MPI_Barrier", 100 * step + 99, 1500, 0);
        }
        for (int iteration = 0; iteration < iterations; iteration++) {
          task(1, 100 * step + 2 * iteration + 1, 5e6);
          step(100 * step + 2 * iteration + 2, 1e6, 0);
        }
      }
    }

    private double overcounted(double flops) {
      return flops * (1 + run * random.nextDouble(0.07));
    }

    private void exchange(int step, boolean unrecorded) {
      RankBuilder sender = runs.rank(run, 1).compute(9000, step + 1L, 90_000, 0);
      RankBuilder receiver = runs.rank(run, 2).compute(9000, step + 1L, 90_000, 0);
      if (unrecorded) {
        sender.call("MPI_Send");
        receiver.call("MPI_Recv");
      } else {
        sender.send("MPI_Send", 2, 0, 64);
        receiver.receive("MPI_Recv", 1, 0);
      }
    }

    /** The rank that asks for a task first. Asking takes each of them a while. */
    private int firstFree() {
      return IntStream.rangeClosed(1, 4)
          .mapToObj(rank -> Map.entry(runs.rank(run, rank).now() + random.nextInt(2_000_000), rank))
          .min(Map.Entry.comparingByKey())
          .orElseThrow()
          .getValue();
    }

    private double jitter(double count) {
      return count + random.nextInt(60);
    }

    private double noisy(double count, double share) {
      return count * (1 + share * random.nextGaussian());
    }
  }
}
