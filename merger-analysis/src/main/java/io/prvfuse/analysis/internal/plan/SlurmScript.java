package io.prvfuse.analysis.internal.plan;

import io.prvfuse.api.internal.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the job script. Whatever the user typed is quoted, and none of it is in a comment. */
public final class SlurmScript {
  private static final String SCRIPT =
      """
      #!/bin/bash
      #SBATCH --job-name=prvfuse
      # Written by prvfuse plan. Records each counter set on the same nodes, in the current folder.
      # Give sbatch the job's size, as in: sbatch --nodes=2 --ntasks=96 --time=60 record.sbatch
      set -euo pipefail

      program=(%s)
      runs=(%s)
      sets=(
      %s)
      prvfuse=${PRVFUSE:-prvfuse}

      fail() {
        echo "error: $*" >&2
        exit 1
      }

      require_free() {
        [[ ! -e $1 ]] || fail "$1 exists. Move it, or submit from another folder."
      }

      %s
      # Find what would go wrong before the first run spends any time.
      if (($# > 0)); then program=("$@"); fi
      ((${#program[@]} > 0)) || fail "name the program: sbatch record.sbatch ./program ARGUMENT..."
      for i in "${!runs[@]}"; do
        check_run "${runs[i]}"
        if command -v papi_event_chooser >/dev/null; then
          read -ra counters <<<"${sets[i]}"
          answer=$(papi_event_chooser PRESET "${counters[@]}" 2>&1) || true
          [[ $answer != *"can't be "* ]] ||
            fail "this node cannot count ${sets[i]} together. Run prvfuse plan on a compute node."
        fi
      done
      %s
      # The srun of some Slurm versions does not inherit the job's CPUs for each task.
      srun=(srun ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"})
      for i in "${!runs[@]}"; do
        record "${runs[i]}" "${sets[i]}"
      done
      %s""";
  private static final String BEFORE_MERGE =
      """
      require_free %s
      command -v "$prvfuse" >/dev/null || fail "$prvfuse is not on the PATH. Set PRVFUSE to it."
      """;

  /**
   * What depends on the tracer.
   *
   * @param script defines {@code check_run RUN}, which fails if the run cannot be recorded, and
   *     {@code record RUN COUNTERS}
   * @param traceEnding what follows a run's name in the path of its trace
   */
  public record Steps(String script, String traceEnding) {}

  private SlurmScript() {}

  /** The name that the files of a run share, without their endings. */
  public static String stem(int run) {
    return "run" + run;
  }

  public static String write(
      List<List<String>> sets, Steps steps, List<String> command, List<String> mergeOptions) {
    List<String> runs = IntStream.rangeClosed(1, sets.size()).mapToObj(SlurmScript::stem).toList();
    String merged = "merged" + steps.traceEnding();
    List<String> merge = new ArrayList<>(List.of("merge"));
    runs.forEach(run -> merge.add(run + steps.traceEnding()));
    merge.addAll(List.of("-o", merged, "--table", "merged.csv"));
    merge.addAll(mergeOptions);
    boolean merges = sets.size() > 1;
    return SCRIPT.formatted(
        words(command),
        words(runs),
        sets.stream()
            .map(set -> "  " + SafeText.forShell(String.join(" ", set)) + "\n")
            .collect(Collectors.joining()),
        steps.script(),
        merges ? BEFORE_MERGE.formatted(merged) : "",
        merges ? "\n\"$prvfuse\" " + words(merge) + "\n" : "");
  }

  private static String words(List<String> words) {
    return words.stream().map(SafeText::forShell).collect(Collectors.joining(" "));
  }
}
