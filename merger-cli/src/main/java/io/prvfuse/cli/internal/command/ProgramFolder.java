package io.prvfuse.cli.internal.command;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One argument of {@code dataset}: a program's name, and its traces in the order of their names.
 */
record ProgramFolder(String name, List<Path> traces) {
  static List<ProgramFolder> ofAll(List<String> arguments) {
    List<ProgramFolder> programs = arguments.stream().map(ProgramFolder::of).toList();
    Set<String> names = new HashSet<>();
    for (ProgramFolder program : programs) {
      if (!names.add(program.name())) {
        throw new UsageException(
            "two programs are called '" + program.name() + "'. Rename one with NAME=FOLDER.");
      }
    }
    return programs;
  }

  private static ProgramFolder of(String argument) {
    // A folder may have = in its own name, as in runs/n=64.
    int split = Files.exists(Path.of(argument)) ? -1 : argument.indexOf('=');
    Path folder = Path.of(argument.substring(split + 1));
    String name =
        split < 0
            ? String.valueOf(folder.toAbsolutePath().normalize().getFileName())
            : argument.substring(0, split);
    if (name.isBlank() || split == argument.length() - 1) {
      throw new UsageException("'" + argument + "' is not a FOLDER or a NAME=FOLDER.");
    }
    return new ProgramFolder(name, tracesIn(folder));
  }

  private static List<Path> tracesIn(Path folder) {
    String advice = "Give a folder for each program, with its runs in it as .prv or .prv.gz files.";
    if (!Files.isDirectory(folder)) {
      throw new PrvfuseException(
          folder,
          Files.exists(folder) ? "this is not a folder." : "there is no such folder.",
          advice);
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
