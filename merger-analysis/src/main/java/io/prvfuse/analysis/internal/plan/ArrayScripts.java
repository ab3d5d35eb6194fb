package io.prvfuse.analysis.internal.plan;

import io.prvfuse.analysis.plan.JobArray;
import io.prvfuse.api.internal.SafeText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the scripts of a {@link JobArray}. */
public final class ArrayScripts {
  private ArrayScripts() {}

  public static Map<String, String> of(JobArray array) {
    String merge =
        "merge --job-array=" + words(List.of(array.folder())) + " --parts=" + array.parts();
    String arguments = " \\\n  " + words(array.mergeArguments());
    String index =
        "index " + words(array.indexOptions()) + " -- \"${traces[SLURM_ARRAY_TASK_ID - 1]}\"";
    return Map.of(
        JobArray.SUBMIT,
        submit(array),
        "index.sbatch",
        job(array, "index", "index-%a", "traces=(" + words(array.traces()) + ")\n", index),
        "part.sbatch",
        job(array, "part", "part-%a", "", merge + " --step=\"$SLURM_ARRAY_TASK_ID\"" + arguments),
        "join.sbatch",
        job(array, "join", "join", "", merge + " --step=join" + arguments));
  }

  private static String job(JobArray array, String name, String log, String setup, String command) {
    return String.format(
        Locale.ROOT,
        """
        #!/usr/bin/env bash
        #SBATCH --job-name=prvfuse-%s
        #SBATCH --output=%s.log
        #SBATCH --ntasks=1
        #SBATCH --cpus-per-task=8
        # Written by prvfuse merge, and submitted by submit.sh.
        set -euo pipefail
        cd %s
        %sexec "${PRVFUSE:-prvfuse}" %s
        """,
        name,
        log,
        words(List.of(array.directory())),
        setup,
        command);
  }

  private static String submit(JobArray array) {
    return String.format(
        Locale.ROOT,
        """
        #!/usr/bin/env bash
        # Written by prvfuse merge. Submits the jobs that index the traces, merge the parts and join them.
        # Usage: bash submit.sh [--only PARTS] [SBATCH OPTION...]
        # With --only 3,7 it runs those parts again, and then the join.
        set -euo pipefail
        fail() {
          echo "error: $1" >&2
          exit 1
        }
        only=
        if [[ ${1-} == --only ]]; then
          [[ ${2-} =~ ^[0-9][0-9,-]*$ ]] || fail "--only takes the numbers of parts, such as 3,7."
          only=$2
          shift 2
        fi
        # sbatch refuses two ways to ask for memory, and keeps only the last of two dependencies.
        memory=--mem=4G dependency= previous=
        [[ -z ${SBATCH_MEM_PER_NODE-}${SBATCH_MEM_PER_CPU-}${SBATCH_MEM_PER_GPU-} ]] || memory=
        for option; do
          if [[ $previous == -d || ($previous == --dep* && $previous != *=*) ]]; then
            dependency=$option
          fi
          case $option in
            --dep*=*) dependency=${option#*=} ;;
            -d?*) dependency=${option#-d} ;;
            --mem | --mem=* | --mem-per-*) memory= ;;
            --array* | -a*) fail "the jobs set --array themselves. Choose parts with --only." ;;
          esac
          previous=$option
        done
        # Slurm cannot mix "any of" with "all of", so the first job alone waits for such a list.
        [[ $dependency != *\\?* ]] || dependency=

        size=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || size=
        [[ -z $size ]] || ((%1$d < size)) ||
          fail "this Slurm's MaxArraySize allows $((size - 1)) parts, not %1$d. Merge with fewer --parts."
        prvfuse=$(command -v "${PRVFUSE:-prvfuse}") ||
          fail "${PRVFUSE:-prvfuse} is not on the PATH. Set PRVFUSE to it."
        PRVFUSE=$(realpath "$prvfuse")
        export PRVFUSE
        cd "$(dirname "$0")"

        # Each job starts however the one before it ended, so that the join can name a failed part.
        job=
        submit() {
          local script=${*: -1}
          job=$(sbatch --parsable $memory "${@:1:$#-1}" \\
            ${job:+"--dependency=${dependency:+$dependency,}afterany:$job"} "$script")
          job=${job%%%%;*}
          echo "Submitted $script as job $job."
        }
        [[ $only ]] || submit "$@" --array=1-%2$d index.sbatch
        submit "$@" --array="${only:-1-%1$d}" part.sbatch
        submit "$@" join.sbatch
        echo "The summary, or what failed, will be in $PWD/join.log."
        """,
        array.parts(),
        array.traces().size());
  }

  private static String words(List<?> words) {
    return words.stream()
        .map(word -> SafeText.forShell(word.toString()))
        .collect(Collectors.joining(" "));
  }
}
