package io.prvfuse.analysis.internal.plan;

import io.prvfuse.analysis.plan.JobSettings;
import io.prvfuse.api.internal.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the job script. Whatever the user typed is quoted, and none of it is in a comment. */
public final class SlurmScript {
  // Such as libmpitrace.so, libompitracef.so and libcudampigaspitrace.so, but not libomptrace.so.
  private static final Pattern MPI_LIBRARY = Pattern.compile("mpi(gaspi)?trace[^/]*$");
  // Extrae replaces a setting such as $SCRATCH$ by that variable.
  private static final Pattern VARIABLE = Pattern.compile("\\$([A-Za-z_]\\w*)\\$");
  private static final String SCRIPT =
      """
      #!/bin/bash
      #SBATCH --job-name=prvfuse
      # Written by prvfuse plan. Records each counter set on the same nodes, in the current folder.
      # Give sbatch the job's size, as in: sbatch --nodes=2 --ntasks=96 --time=60 record.sbatch
      set -euo pipefail

      plan=%s
      plan=${PRVFUSE_PLAN:-$plan}
      library=%s
      program=(%s)
      runs=(%s)
      sets=(
      %s)
      intermediate=%s
      prvfuse=${PRVFUSE:-prvfuse}
      mpi2prv=${library%%/*}/../bin/mpi2prv
      [[ -x $mpi2prv ]] || mpi2prv=mpi2prv

      fail() {
        echo "error: $*" >&2
        exit 1
      }

      # An Extrae that was built without its merger leaves only the intermediate files.
      make_trace() {
        local run=$1 mpits=$intermediate/$1.mpits
        [[ -s $mpits ]] || fail "Extrae wrote neither $run.prv nor $mpits. Does $library suit the program?"
        command -v "$mpi2prv" >/dev/null ||
          fail "this Extrae does not merge its files, and mpi2prv is not on the PATH."
        "$mpi2prv" -f "$mpits" -o "$run.prv" && [[ -s $run.prv ]] ||
          fail "mpi2prv could not make $run.prv from $mpits."
      }

      # If PAPI rejects a counter, Extrae goes on without it. PAPI may respell a native counter's
      # name, so those are only counted. Extrae numbers presets from 42000000, native counters from
      # 44000000, uncore ones from 46000000 and those of PMAPI from 48000000.
      check_counters() {
        local run=$1 wanted recorded=() type label counter whole=true
        read -ra wanted <<<"$2"
        [[ -f $run.pcf ]] || fail "Extrae wrote no $run.pcf, which names the counters of $run.prv."
        while read -r _ type label; do
          if [[ $type == 4[2468]?????? ]] && grep -qF ":$type:" "$run.prv"; then recorded+=("$label"); fi
        done <"$run.pcf"
        ((${#recorded[@]} >= ${#wanted[@]})) || whole=false
        for counter in "${wanted[@]}"; do
          [[ $counter != PAPI_* || ${recorded[*]:-} == *"$counter"* ]] || whole=false
        done
        $whole || fail "$run.prv should hold the counters $2, and holds ${recorded[*]:-none}." \\
          "See Extrae's messages above, and run prvfuse plan on a compute node."
      }

      # Find what would go wrong before the first run spends any time.
      if (($# > 0)); then program=("$@"); fi
      ((${#program[@]} > 0)) || fail "name the program: sbatch record.sbatch ./program ARGUMENT..."
      [[ -f $library ]] || fail "$library is missing. Load Extrae, or plan with --library."
      for i in "${!runs[@]}"; do
        run=${runs[i]}
        [[ -f $plan/$run.xml ]] || fail "$plan/$run.xml is missing. Set PRVFUSE_PLAN to its folder."
        [[ ! -e $run.prv ]] || fail "$run.prv exists. Move it, or submit from another folder."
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
      %sfor i in "${!runs[@]}"; do
        run=${runs[i]}
        # Otherwise an earlier job's files could pass for this run's.
        rm -f -- "$intermediate/$run.mpits"
        "${srun[@]}" env "EXTRAE_CONFIG_FILE=$plan/$run.xml" %s"LD_PRELOAD=$library" "${program[@]}"
        [[ -s $run.prv ]] || make_trace "$run"
        check_counters "$run" "${sets[i]}"
      done
      %s""";
  private static final String BEFORE_MERGE =
      """
      [[ ! -e merged.prv ]] || fail "merged.prv exists. Move it, or submit from another folder."
      command -v "$prvfuse" >/dev/null || fail "$prvfuse is not on the PATH. Set PRVFUSE to it."
      """;
  private static final String WHY_START_LATE =
      "# Extrae waits for MPI_Init, so that it does not trace the shell of a wrapper script.\n";

  private SlurmScript() {}

  /** The name that the files of a run share, without their endings. */
  public static String stem(int run) {
    return "run" + run;
  }

  public static String write(
      List<List<String>> sets, JobSettings settings, String intermediateFolder) {
    boolean mpi = MPI_LIBRARY.matcher(settings.library()).find();
    Matcher variable = VARIABLE.matcher(intermediateFolder);
    List<String> runs = IntStream.rangeClosed(1, sets.size()).mapToObj(SlurmScript::stem).toList();
    String home = settings.library().contains("/") ? "" : "${EXTRAE_HOME:-}/lib/";
    List<String> merge = new ArrayList<>(List.of("merge"));
    runs.forEach(run -> merge.add(run + ".prv"));
    merge.addAll(List.of("-o", "merged.prv", "--table", "merged.csv"));
    merge.addAll(settings.mergeOptions());
    boolean merges = sets.size() > 1;
    return SCRIPT.formatted(
        SafeText.forShell(settings.folder().toString()),
        home + SafeText.forShell(settings.library()),
        words(settings.command()),
        words(runs),
        sets.stream()
            .map(set -> "  " + SafeText.forShell(String.join(" ", set)) + "\n")
            .collect(Collectors.joining()),
        variable.matches()
            ? "${" + variable.group(1) + ":-.}"
            : SafeText.forShell(intermediateFolder),
        merges ? BEFORE_MERGE : "",
        mpi ? WHY_START_LATE : "",
        mpi ? "EXTRAE_SKIP_AUTO_LIBRARY_INITIALIZE=1 " : "",
        merges ? "\n\"$prvfuse\" " + words(merge) + "\n" : "");
  }

  private static String words(List<String> words) {
    return words.stream().map(SafeText::forShell).collect(Collectors.joining(" "));
  }
}
