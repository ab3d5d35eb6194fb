package io.prvfuse.analysis.internal.plan;

/** The part of a job script that records a run of a program that was built with Score-P. */
public final class ScorepSteps {
  /** Each run gets its counter set and an experiment folder of its own. */
  public static final SlurmScript.Steps STEPS =
      new SlurmScript.Steps(
          """
          export SCOREP_ENABLE_TRACING=true SCOREP_TRACING_USE_SION=false SCOREP_METRIC_PAPI_SEP=,
          # A profile adds its own work to every burst, and so does a trace buffer that runs full.
          export SCOREP_ENABLE_PROFILING=${SCOREP_ENABLE_PROFILING:-false}
          export SCOREP_TOTAL_MEMORY=${SCOREP_TOTAL_MEMORY:-256M}

          check_run() {
            require_free "$1"
          }

          # A Score-P that was built without PAPI ignores the counters, and says nothing.
          record() {
            local run=$1 wanted counter
            read -ra wanted <<<"$2"
            "${srun[@]}" env "SCOREP_EXPERIMENT_DIRECTORY=$run" "SCOREP_METRIC_PAPI=${2// /,}" "${program[@]}"
            [[ -s $run/traces.otf2 ]] ||
              fail "Score-P wrote no $run/traces.otf2. Was the program built with scorep?"
            for counter in "${wanted[@]}"; do
              grep -qaF -e "$counter" "$run/traces.def" ||
                fail "$run/traces.otf2 lacks the counter $counter. Was Score-P built with PAPI?"
            done
          }
          """,
          "/traces.otf2");

  private ScorepSteps() {}
}
