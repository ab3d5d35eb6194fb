package io.prvfuse.bench.accuracy;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.MadeUpRuns;
import io.prvfuse.testkit.Scenario;
import io.prvfuse.testkit.ScratchFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * Prints what each rule of the matcher is worth. The rules are fixed when a process starts, so each
 * is switched off in a process of its own, which prints its figures for this one to compare.
 */
@Command(
    name = "ablation",
    description = "Switches off each rule of the matcher in turn, and prints the worst effect.")
public final class Ablation implements Callable<Integer> {
  private static final double TOLERANCE_PERCENT = 0.5;
  private static final int SEEDS = 5;
  private static final double LEAST_SHOWN = 0.005;
  private static final List<Mode> MODES =
      List.of(
          Mode.of("auto", false, Fusion.builder()),
          Mode.of("confirmed", false, Fusion.builder().onlyConfirmed(true)),
          Mode.of("no anchor", true, Fusion.builder()));

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--rule", paramLabel = "NAME", split = ",", description = "Only these rules.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Parameters(
      paramLabel = "FOLDER",
      description =
          "Repeats, as for accuracy. The made-up scenarios are always scored, each by its worst of five seeds.")
  private List<Path> folders = new ArrayList<>();

  /** The percentages that one case gets right and wrong. */
  private record Figure(String where, double right, double wrong) {
    static Figure parse(String line) {
      String[] fields = line.split("\t", -1);
      return new Figure(fields[0], Double.parseDouble(fields[1]), Double.parseDouble(fields[2]));
    }

    @Override
    public String toString() {
      return where + "\t" + right + "\t" + wrong;
    }
  }

  /** The process of one rule. It takes the folders, and prints a line for each case. */
  public static void main(String[] args) {
    try (ScratchFolder scratch = new ScratchFolder()) {
      for (Scenario scenario : Scenario.values()) {
        double right = 100;
        double wrong = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
          try (Runs runs = Paraver.readAll(scenario.make(seed).write(scratch.resolve("")));
              FusedTable fused = Fusion.builder().minMatchPercent(0).build().fuse(runs)) {
            MadeUpRuns.Outcome outcome = MadeUpRuns.score(fused);
            right = Math.min(right, outcome.right());
            wrong = Math.max(wrong, outcome.wrong());
          }
        }
        String name = scenario.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        System.out.println(new Figure(name, right, wrong));
      }
    }
    for (Repeats repeats :
        Stream.of(args).flatMap(folder -> Repeats.under(Path.of(folder)).stream()).toList()) {
      try (Runs runs = repeats.read()) {
        for (Mode mode : MODES) {
          Holdout.Shares work = mode.score(runs, TOLERANCE_PERCENT);
          System.out.println(
              new Figure(
                  repeats.program() + ", " + mode.title(),
                  work.rightPercent(),
                  work.wrongPercent()));
        }
      }
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!Tuning.rules().containsAll(rules)) {
      throw new ParameterException(
          spec.commandLine(), "The rules are " + String.join(", ", Tuning.rules()) + ".");
    }
    try {
      folders.forEach(Repeats::under);
    } catch (PrvfuseException e) {
      throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
    }
    List<Figure> whole = measure("");
    PrintWriter out = spec.commandLine().getOut();
    out.println("| Rule switched off | Right falls most | Wrong rises most |\n|---|---|---|");
    for (String rule : rules.isEmpty() ? Tuning.rules() : rules) {
      List<Figure> without = measure(rule);
      String fall = worst(whole, i -> whole.get(i).right() - without.get(i).right());
      String rise = worst(whole, i -> without.get(i).wrong() - whole.get(i).wrong());
      out.println("| `" + rule + "` | " + fall + " | " + rise + " |");
    }
    return 0;
  }

  private List<Figure> measure(String rule) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-D" + Tuning.SWITCHED_OFF + "=" + rule,
            "-cp",
            System.getProperty("java.class.path"),
            Ablation.class.getName());
    folders.forEach(folder -> command.command().add(folder.toString()));
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<Figure> figures = process.inputReader().lines().map(Figure::parse).toList();
    if (process.waitFor() != 0) {
      throw new IOException("the measurement without '" + rule + "' failed");
    }
    return figures;
  }

  private static String worst(List<Figure> cases, IntToDoubleFunction harm) {
    int worst =
        IntStream.range(0, cases.size())
            .reduce((a, b) -> harm.applyAsDouble(b) > harm.applyAsDouble(a) ? b : a)
            .orElseThrow();
    return harm.applyAsDouble(worst) < LEAST_SHOWN
        ? ""
        : String.format(
            Locale.ROOT, "%.2f (%s)", harm.applyAsDouble(worst), cases.get(worst).where());
  }
}
