package io.prvfuse.cli.internal.option;

import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.api.Counter;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the formulas of derived metrics come from. */
public final class DefinitionOptions {
  @Option(
      names = "--machine",
      paramLabel = "NAME|FILE",
      description = "The processor, such as x86, icelake or zen3, or your own profile.")
  private @Nullable String machine;

  @Option(
      names = "--definitions",
      paramLabel = "FILE",
      description = "Add your own metrics, or replace built-in ones. May be repeated.")
  private List<Path> files = new ArrayList<>();

  public boolean isGiven() {
    return machine != null || !files.isEmpty();
  }

  /** The files that are read, a machine's own profile first. */
  public List<Path> files() {
    boolean ownProfile = machine != null && !isBuiltIn(machine) && Files.exists(Path.of(machine));
    return Stream.concat(ownProfile ? Stream.of(Path.of(machine)) : Stream.empty(), files.stream())
        .toList();
  }

  public MetricDefinitions load() {
    MetricDefinitions definitions = MetricDefinitions.builtIn();
    if (machine != null && isBuiltIn(machine)) {
      definitions = definitions.withMachine(machine);
    } else if (machine != null && !Files.exists(Path.of(machine))) {
      throw new UsageException(
          "--machine takes "
              + String.join(", ", MetricDefinitions.machines())
              + " or a file, and there is no file '"
              + machine
              + "'.");
    }
    for (Path file : files()) {
      definitions = definitions.with(TextFiles.readTyped(file), file);
    }
    return definitions;
  }

  /** The named metrics, or every one for {@code all}. */
  public MetricDefinitions load(List<String> names) {
    return chosen(load(), names, List.of());
  }

  /** The named metrics, among which counters may be; or every metric for {@code all}. */
  public static MetricDefinitions chosen(
      MetricDefinitions definitions, List<String> names, List<Counter> counters) {
    try {
      return meansAll(names) ? definitions : definitions.only(names, counters);
    } catch (PrvfuseException unknown) {
      throw new UsageException(String.valueOf(unknown.getMessage()));
    }
  }

  /** These options for a command that runs in another folder. */
  public List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    if (machine != null && isBuiltIn(machine)) {
      arguments.addAll(List.of("--machine", machine));
    }
    for (Path file : files()) {
      arguments.addAll(List.of("--definitions", file.toAbsolutePath().toString()));
    }
    return arguments;
  }

  public static boolean meansAll(List<String> names) {
    return names.size() == 1 && names.get(0).equalsIgnoreCase("all");
  }

  private static boolean isBuiltIn(String name) {
    return MetricDefinitions.machines().contains(name.toLowerCase(Locale.ROOT));
  }
}
