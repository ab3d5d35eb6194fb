package io.prvfuse.analysis.internal.plan;

import io.prvfuse.analysis.plan.JobSettings;
import io.prvfuse.api.internal.SafeText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a job script that records a run with Extrae. */
public final class ExtraeSteps {
  // Such as libmpitrace.so, libompitracef.so and libcudampigaspitrace.so, but not libomptrace.so.
  private static final Pattern MPI_LIBRARY = Pattern.compile("mpi(gaspi)?trace[^/]*$");
  // Extrae replaces a setting such as $SCRATCH$ by that variable.
  private static final Pattern VARIABLE = Pattern.compile("\\$([A-Za-z_]\\w*)\\$");
  private static final String SCRIPT =
      """
      plan=%s
      plan=${PRVFUSE_PLAN:-$plan}
      library=%s
      intermediate=%s
      mpi2prv=${library%%/*}/../bin/mpi2prv
      [[ -x $mpi2prv ]] || mpi2prv=mpi2prv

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

      check_run() {
        local run=$1
        [[ -f $library ]] || fail "$library is missing. Load Extrae, or plan with --library."
        [[ -f $plan/$run.xml ]] || fail "$plan/$run.xml is missing. Set PRVFUSE_PLAN to its folder."
        require_free "$run.prv"
      }

      %srecord() {
        local run=$1
        # Otherwise an earlier job's files could pass for this run's.
        rm -f -- "$intermediate/$run.mpits"
        "${srun[@]}" env "EXTRAE_CONFIG_FILE=$plan/$run.xml" %s"LD_PRELOAD=$library" "${program[@]}"
        [[ -s $run.prv ]] || make_trace "$run"
        check_counters "$run" "$2"
      }
      """;
  private static final String WHY_START_LATE =
      "# Extrae waits for MPI_Init, so that it does not trace the shell of a wrapper script.\n";

  private ExtraeSteps() {}

  /** The steps for configurations whose intermediate files go to a folder. */
  public static SlurmScript.Steps of(JobSettings settings, String intermediateFolder) {
    boolean mpi = MPI_LIBRARY.matcher(settings.library()).find();
    Matcher variable = VARIABLE.matcher(intermediateFolder);
    String home = settings.library().contains("/") ? "" : "${EXTRAE_HOME:-}/lib/";
    String script =
        SCRIPT.formatted(
            SafeText.forShell(settings.folder().toString()),
            home + SafeText.forShell(settings.library()),
            variable.matches()
                ? "${" + variable.group(1) + ":-.}"
                : SafeText.forShell(intermediateFolder),
            mpi ? WHY_START_LATE : "",
            mpi ? "EXTRAE_SKIP_AUTO_LIBRARY_INITIALIZE=1 " : "");
    return new SlurmScript.Steps(script, ".prv");
  }
}
