package io.prvfuse.bench.accuracy;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints the manual's accuracy table, in Markdown, for any folder of repeats. */
@Command(
    name = "accuracy",
    description = "Prints the percentages of the work that get right / wrong values.")
public final class Accuracy implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      description = "How far a right value may be off, in every column (default: 0.5).")
  private double tolerancePercent = 0.5;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Parameters(
      paramLabel = "FOLDER",
      arity = "1..*",
      description = "Holds run1.prv, run2.prv and so on, or a subfolder of them for each program.")
  private List<Path> folders = new ArrayList<>();

  @Override
  public Integer call() {
    try {
      print(folders.stream().flatMap(folder -> Repeats.under(folder).stream()).toList());
      return 0;
    } catch (PrvfuseException | IllegalArgumentException e) {
      spec.commandLine().getErr().println("error: " + e.getMessage());
      return 1;
    }
  }

  private void print(List<Repeats> programs) {
    List<Mode> modes = Mode.OF_MANUAL;
    PrintWriter out = spec.commandLine().getOut();
    out.println(row("Program", modes.stream().map(Mode::title)));
    out.println("|---|" + "--:|".repeat(modes.size()));
    for (Repeats repeats : programs) {
      try (Runs runs = repeats.read()) {
        Stream<String> cells = modes.stream().map(mode -> cell(mode.score(runs, tolerancePercent)));
        out.println(row(repeats.program(), cells));
      }
    }
  }

  private static String cell(Holdout.Shares work) {
    return String.format(Locale.ROOT, "%.2f / %.2f", work.rightPercent(), work.wrongPercent());
  }

  private static String row(String first, Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| " + first + " | ", " |"));
  }
}
