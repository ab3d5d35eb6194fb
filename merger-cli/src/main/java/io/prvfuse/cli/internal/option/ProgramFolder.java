package io.prvfuse.cli.internal.option;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One argument of {@code dataset} or {@code compare}: a trace, or a folder of runs.
 *
 * @param isNamed whether the user gave the name, which else is that of the file or folder
 * @param traces in the order of their names
 */
public record ProgramFolder(String argument, String name, boolean isNamed, List<Path> traces) {
  public static ProgramFolder of(String argument) {
    // A folder may have = in its own name, as in runs/n=64.
    int split = Files.exists(Path.of(argument)) ? -1 : argument.indexOf('=');
    Path path = Path.of(argument.substring(split + 1));
    String name =
        split < 0
            ? String.valueOf(path.toAbsolutePath().normalize().getFileName())
                .replaceFirst("(?<=.)\\.prv(\\.gz)?$", "")
            : argument.substring(0, split);
    if (name.isBlank() || split == argument.length() - 1) {
      throw new UsageException(
          "'" + argument + "' is not a trace, a FOLDER, or a NAME= before one.");
    }
    return new ProgramFolder(
        argument, name, split >= 0, Files.isRegularFile(path) ? List.of(path) : tracesIn(path));
  }

  /** Whether another of the arguments has the same name, though the user gave it to neither. */
  public boolean clashesWith(List<ProgramFolder> all) {
    return !isNamed
        && all.stream().filter(other -> !other.isNamed && other.name.equals(name)).count() > 1;
  }

  /** Whether it and another argument are traces of one folder with no name, as a glob gives. */
  public boolean looksLikeOneRunAmong(List<ProgramFolder> all) {
    return isBareTrace()
        && all.stream()
                .filter(
                    other ->
                        other.isBareTrace()
                            && other
                                .traces
                                .get(0)
                                .resolveSibling("")
                                .equals(traces.get(0).resolveSibling("")))
                .count()
            > 1;
  }

  private boolean isBareTrace() {
    return !isNamed && traces.equals(List.of(Path.of(argument)));
  }

  /** The recorded ones of its runs, or all if each is a merged trace. */
  public static Runs recorded(Runs all, Terminal terminal) {
    // An earlier merge often lies beside its runs, and would confirm them with their own values.
    List<Run> recorded = all.list().stream().filter(run -> run.provenance().isEmpty()).toList();
    if (recorded.isEmpty()) {
      return all;
    }
    all.list().stream()
        .filter(run -> !recorded.contains(run))
        .forEach(
            run ->
                terminal.warn(
                    run.path()
                        + " is left out, because it is a merged trace beside recorded runs."));
    return Runs.of(recorded);
  }

  /** Merges its runs, and prints the warnings under its name. */
  public FusedTable merge(Runs runs, Fusion.Builder options, Terminal terminal) {
    FusedTable fused = options.build().fuse(runs);
    fused.summary().warnings().forEach(warning -> terminal.warn(name + ": " + warning));
    return fused;
  }

  private static List<Path> tracesIn(Path folder) {
    String advice =
        "Give a trace, or a folder with the runs of one program as .prv or .otf2 traces.";
    if (!Files.isDirectory(folder)) {
      throw new PrvfuseException(folder, "there is no such folder or trace.", advice);
    }
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> traces =
          files
              .filter(TableOutputOptions::isTraceName)
              .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
              .sorted()
              .toList();
      if (traces.isEmpty()) {
        throw new PrvfuseException(folder, "there is no trace in this folder.", advice);
      }
      return traces;
    } catch (IOException e) {
      throw new PrvfuseException(
          folder, "cannot be read: " + IoFaults.reason(e) + ".", "Check its permissions.");
    }
  }
}
