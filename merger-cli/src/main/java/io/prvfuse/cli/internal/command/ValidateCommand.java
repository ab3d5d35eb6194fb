package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.Holdout;
import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.cli.internal.merge.ReportAddOn;
import io.prvfuse.cli.internal.option.FuseOptions;
import io.prvfuse.cli.internal.option.HoldoutOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.PercentConverter;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.SelectionOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** How well runs agree on their shared counters, or how well they are matched. */
@Command(
    name = "validate",
    description = "Compare the counters that runs share, burst by burst, or score the matching.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse validate run1.prv run2.prv run3.prv --min-duration 10us",
      "  prvfuse validate run*.prv.gz --matrix --format latex",
      "  prvfuse validate repeat1.prv repeat2.prv --holdout --only-confirmed"
    })
final class ValidateCommand implements Subcommand {
  private static final String LEGEND =
      """
      Each burst's value b is set against the mean m of the other runs. MAE is the mean |b-m|,
      Rel Diff the mean |b-m|/b, and "< 30% Diff" the percentage of bursts, or of their time.
      """;

  @Parameters(
      paramLabel = "RUN",
      arity = "1..*",
      description = "Two or more .prv or .otf2 traces of one program.")
  private List<Path> traces = new ArrayList<>();

  @Option(
      names = "--trim",
      paramLabel = "PERCENT",
      converter = PercentConverter.class,
      description = "Leave out this share of each counter's bursts: those that differ most.")
  private double trimPercent;

  @Option(
      names = "--matrix",
      description = "Print each counter's run-by-run correlation matrix instead.")
  private boolean matrix;

  @Mixin HoldoutOptions holdout = new HoldoutOptions();
  @Mixin SelectionOptions selection = new SelectionOptions();
  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin FuseOptions fusing = new FuseOptions();

  @Mixin
  ReportAddOn report =
      new ReportAddOn(MetricDefinitions::builtIn, Optional::empty, selection.window);

  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    checkOptions(terminal);
    Fusion.Builder fusion = matching.builder(traces.size()).ranks(selection.ranks());
    try (Outputs outputs = output.reserve(traces);
        Runs runs = read(outputs, terminal)) {
      Run base = runs.list().get(matching.base() - 1);
      selection.check(base);
      RepeatChecks.warnOfMerges(runs, terminal);
      if (holdout.wanted()) {
        Map<String, Holdout> scores =
            holdout.score(runs, matching, fusing.applyTo(fusion), selection);
        output.finish(Holdout.table(scores), outputs, base.workspace(), terminal);
        Holdout first = scores.values().iterator().next();
        String anchor = first.anchor().orElse("no counter");
        explain("The matcher saw " + anchor + ".\n" + HoldoutOptions.legend(first), terminal);
      } else {
        try (FusedTable fused = fusion.build().prepare(runs)) {
          compare(fused, outputs, terminal);
        }
      }
    }
  }

  private Runs read(Outputs outputs, Terminal terminal) {
    report.reserve(outputs);
    return reading.read(traces, output.file(), terminal);
  }

  private void checkOptions(Terminal terminal) {
    RepeatChecks.requireTwo(traces);
    holdout.check();
    selection.window.get();
    if (holdout.wanted() && (matrix || trimPercent > 0 || report.writesFiles())) {
      throw new UsageException("--matrix, --trim and --report do not go with --holdout.");
    }
    if (!holdout.wanted() && fusing.estimates()) {
      terminal.warn(
          "only measured values are compared; --estimate, --scale and --fill act with --holdout.");
    }
  }

  private void compare(FusedTable fused, Outputs outputs, Terminal terminal) {
    Validation validation =
        Validation.builder()
            .minDurationNs(selection.minDurationNs())
            .window(selection.window.get())
            .trimPercent(trimPercent)
            .onlyConfirmed(fusing.onlyConfirmed())
            .validate(fused);
    if (validation.counters().isEmpty()) {
      throw new PrvfuseException(
          "the runs share no counter, so there is nothing to compare.",
          "Record the program twice with the same set, or put PAPI_TOT_INS in every set.");
    }
    terminal.warnAbout(fused);
    if (validation.counters().stream().allMatch(counter -> counter.bursts() == 0)) {
      terminal.warn("no matched burst is left to compare.");
    }
    report.write(fused, validation, optionsThatLeaveOut(), outputs);
    Table table = matrix ? validation.matrixTable() : validation.table();
    output.finish(table, outputs, fused.workspace(), terminal);
    if (!matrix) {
      explain(LEGEND, terminal);
    }
  }

  private List<String> optionsThatLeaveOut() {
    List<String> options = new ArrayList<>(selection.window.typed());
    if (selection.minDurationNs() > 0) {
      options.add("--min-duration " + selection.minDurationNs() + "ns");
    }
    if (trimPercent > 0) {
      options.add("--trim " + trimPercent);
    }
    if (fusing.onlyConfirmed()) {
      options.add("--only-confirmed");
    }
    return options;
  }

  private void explain(String legend, Terminal terminal) {
    if (output.isForPeople() && !reading.quiet()) {
      terminal.note("\n" + legend);
    }
  }
}
