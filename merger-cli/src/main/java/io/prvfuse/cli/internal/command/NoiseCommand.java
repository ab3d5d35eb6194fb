package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.Disturbance;
import io.prvfuse.analysis.Noise;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which counters repeat from run to run. */
@Command(
    name = "noise",
    description = "Show which counters repeat from run to run on a machine, and which are noisy.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse noise run1.prv run2.prv run3.prv",
      "  prvfuse noise quiet*.prv --against busy*.prv"
    })
final class NoiseCommand implements Subcommand {
  private static final String LEGEND =
      """
      Deviations from the mean over the runs, by code region and rank, in percent.
      A counter is resilient up to a 90th percentile (p90) of 1 %, usable up to 10 %, else noisy.
      """;

  /** What a row stands for. */
  enum Grouping {
    COUNTER,
    REGION,
    RANK
  }

  @Parameters(
      paramLabel = "RUN",
      arity = "1..*",
      description = "Two or more .prv or .otf2 traces of one program; five give a fair picture.")
  private List<Path> quiet = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "RUN",
      arity = "1..*",
      description = "Runs under a disturbance, to compare with the others.")
  private List<Path> disturbed = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      description = "counter (default), or a row for each region or rank of each counter.")
  private Grouping grouping = Grouping.COUNTER;

  @Mixin WindowOptions window = new WindowOptions();

  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    RepeatChecks.requireTwo(quiet);
    window.get();
    if (!disturbed.isEmpty() && grouping != Grouping.COUNTER) {
      throw new UsageException("--by does not go with --against.");
    }
    List<Path> traces = Stream.concat(quiet.stream(), disturbed.stream()).toList();
    Fusion fusion = matching.builder(quiet.size()).build();
    try (Outputs outputs = output.reserve(traces);
        Runs runs = reading.read(traces, output.file(), terminal);
        FusedTable fused = fusion.prepare(runs)) {
      window.check(fused);
      RepeatChecks.warnOfMerges(runs, terminal);
      Table table = table(fused);
      terminal.warnAbout(fused);
      output.finish(table, outputs, fused.workspace(), terminal);
      if (output.isForPeople() && !reading.quiet()) {
        terminal.note("\n" + LEGEND);
      }
    }
  }

  private Table table(FusedTable fused) {
    if (!disturbed.isEmpty()) {
      List<Integer> others = fused.otherRuns();
      List<Integer> last = others.subList(others.size() - disturbed.size(), others.size());
      return Disturbance.of(fused, Set.copyOf(last), window.get()).table();
    }
    Noise noise = Noise.of(Visit.of(fused), window.get()).get();
    return switch (grouping) {
      case COUNTER -> noise.table();
      case REGION -> noise.regionTable();
      case RANK -> noise.rankTable();
    };
  }
}
