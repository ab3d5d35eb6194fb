package io.prvfuse.analysis.plan;

import java.nio.file.Path;
import java.util.List;

/**
 * What a plan's Slurm script needs to know. Each text reaches its program as one word, unchanged.
 *
 * @param folder where the job finds the runs' configurations
 * @param command the program and its arguments; if empty, those that the script is given
 * @param library Extrae's library to preload: a file name in {@code $EXTRAE_HOME/lib}, or a path
 * @param mergeOptions further arguments for {@code prvfuse merge}
 */
public record JobSettings(
    Path folder, List<String> command, String library, List<String> mergeOptions) {
  /** Copies the lists. */
  public JobSettings {
    command = List.copyOf(command);
    mergeOptions = List.copyOf(mergeOptions);
  }
}
