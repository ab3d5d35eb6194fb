package io.prvfuse.analysis.internal.plan;

import io.prvfuse.analysis.plan.JobSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the job script. Whatever the user typed is quoted, and none of it is in a comment. */
public final class SlurmScript {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:,+-]+");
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
      prvfuse=${PRVFUSE:-prvfuse}

      fail() {
        echo "error: $*" >&2
        exit 1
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
      for run in "${runs[@]}"; do
        srun env "EXTRAE_CONFIG_FILE=$plan/$run.xml" "LD_PRELOAD=$library" "${program[@]}"
        [[ -s $run.prv ]] || fail "Extrae wrote no $run.prv. Does $library suit the program?"
      done
      %s""";
  private static final String BEFORE_MERGE =
      """
      [[ ! -e merged.prv ]] || fail "merged.prv exists. Move it, or submit from another folder."
      command -v "$prvfuse" >/dev/null || fail "$prvfuse is not on the PATH. Set PRVFUSE to it."
      """;

  private SlurmScript() {}

  /** The name that the files of a run share, without their endings. */
  public static String stem(int run) {
    return "run" + run;
  }

  public static String write(List<List<String>> sets, JobSettings settings) {
    List<String> runs = IntStream.rangeClosed(1, sets.size()).mapToObj(SlurmScript::stem).toList();
    String home = settings.library().contains("/") ? "" : "${EXTRAE_HOME:-}/lib/";
    List<String> merge = new ArrayList<>(List.of("merge"));
    runs.forEach(run -> merge.add(run + ".prv"));
    merge.addAll(List.of("-o", "merged.prv", "--table", "merged.csv"));
    merge.addAll(settings.mergeOptions());
    boolean merges = sets.size() > 1;
    return SCRIPT.formatted(
        quote(settings.folder().toString()),
        home + quote(settings.library()),
        words(settings.command()),
        words(runs),
        sets.stream()
            .map(set -> "  " + quote(String.join(" ", set)) + "\n")
            .collect(Collectors.joining()),
        merges ? BEFORE_MERGE : "",
        merges ? "\n\"$prvfuse\" " + words(merge) + "\n" : "");
  }

  private static String words(List<String> words) {
    return words.stream().map(SlurmScript::quote).collect(Collectors.joining(" "));
  }

  /** Control characters are spelled out, since sbatch refuses a script with a carriage return. */
  private static String quote(String word) {
    if (PLAIN_WORD.matcher(word).matches()) {
      return word;
    }
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '\'') {
        quoted.append("'\\''");
      } else if (c < ' ' || c == 0x7f) {
        quoted.append(String.format(Locale.ROOT, "'$'\\x%02x''", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }
}
