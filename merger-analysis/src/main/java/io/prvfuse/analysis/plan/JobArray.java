package io.prvfuse.analysis.plan;

import io.prvfuse.analysis.internal.plan.ArrayScripts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The Slurm jobs of a merge in parts: they index each trace, merge each range of ranks, and join
 * the parts. Each text reaches prvfuse as one word, unchanged.
 *
 * @param directory the absolute path of the folder in which prvfuse runs; other paths start there
 * @param folder where the scripts are to lie, and the jobs keep their parts and logs
 * @param parts the number of ranges of ranks
 * @param traces the traces to index
 * @param indexOptions the options for {@code prvfuse index}
 * @param mergeArguments the arguments of the single {@code prvfuse merge} that the jobs replace,
 *     with its traces
 */
public record JobArray(
    Path directory,
    Path folder,
    int parts,
    List<Path> traces,
    List<String> indexOptions,
    List<String> mergeArguments) {
  /** The name of the script that submits the jobs. */
  public static final String SUBMIT = "submit.sh";

  /** Copies the lists, and refuses an array with no part or no trace. */
  public JobArray {
    if (parts < 1 || traces.isEmpty() || !directory.isAbsolute()) {
      throw new IllegalArgumentException(
          "a job array needs a part, a trace and an absolute directory");
    }
    traces = List.copyOf(traces);
    indexOptions = List.copyOf(indexOptions);
    mergeArguments = List.copyOf(mergeArguments);
  }

  /** The text of each script, by its name in the folder. */
  public Map<String, String> scripts() {
    return ArrayScripts.of(this);
  }
}
