package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.analysis.metrics.MissingMetric;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.cli.internal.option.DefinitionOptions;
import io.prvfuse.cli.internal.option.FuseOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.SelectionOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.MetricsText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.cli.internal.terminal.Wording;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.tables.BurstRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Derived metrics by region, rank or burst. */
@Command(
    name = "metrics",
    description = "Derive IPC, flops/s, bytes, miss rates and arithmetic intensity.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse metrics run1.prv run2.prv run3.prv --machine x86",
      "  prvfuse metrics merged.prv --by rank --metrics ipc,arithmetic_intensity -o ranks.csv"
    })
final class MetricsCommand implements Subcommand {
  private static final int REGIONS_FOR_PEOPLE = 5;
  private static final int LACKS_NAMED = 3;

  enum By {
    REGION,
    RANK,
    BURST
  }

  @Parameters(
      paramLabel = "TRACE",
      arity = "1..*",
      description = "One trace, merged or not, or several runs to merge first.")
  private List<Path> traces = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "GROUP",
      description = "region (default), a pair of calls with their callers; rank; or burst.")
  private By by = By.REGION;

  @Option(
      names = "--metrics",
      paramLabel = "NAME",
      split = ",",
      description = "Only these metrics (default: all that the counters allow).")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Only the N regions with the most time (default: 5 as a table, else all).")
  private @Nullable Integer top;

  @Mixin DefinitionOptions definitions = new DefinitionOptions();
  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin SelectionOptions selection = new SelectionOptions();
  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin FuseOptions fusing = new FuseOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    if (top != null && (top < 1 || by != By.REGION)) {
      throw new UsageException("--top takes a number from 1, and goes with --by region.");
    }
    MetricDefinitions wanted = names.isEmpty() ? definitions.load() : definitions.load(names);
    Fusion fusion =
        fusing.applyTo(matching.builder(traces.size())).ranks(selection.ranks()).build();
    try (Outputs outputs = output.reserve(traces, definitions.files());
        Runs runs = reading.read(traces, output.file(), terminal)) {
      Run run = runs.list().get(matching.base() - 1);
      selection.check(run);
      if (traces.size() > 1 || fusing.fill()) {
        FusedTable fused = fusion.fuse(runs);
        fused.summary().warnings().forEach(terminal::warn);
        run = fused;
      }
      write(run, wanted, outputs, terminal);
    }
  }

  private void write(Run run, MetricDefinitions wanted, Outputs outputs, Terminal terminal) {
    Metrics metrics =
        Metrics.of(run, wanted).minDurationNs(selection.minDurationNs()).ranks(selection.ranks());
    if (metrics.computable().isEmpty()) {
      throw nothingToCompute(run, metrics.missing());
    }
    if (by == By.BURST) {
      metrics.notes().forEach(note -> terminal.note(Wording.wrapped(note)));
      BurstRows rows =
          BurstRows.of(run).minDurationNs(selection.minDurationNs()).ranks(selection.ranks());
      output.finish(rows.with(metrics.byBurst()).table(), outputs, run.workspace(), terminal);
      return;
    }
    MetricReport<?> all = by == By.RANK ? metrics.byRank() : metrics.byRegion();
    boolean abridged = by == By.REGION && output.isForPeople();
    int shown = top != null ? top : abridged ? REGIONS_FOR_PEOPLE : Integer.MAX_VALUE;
    String notes =
        paragraphs(
            Stream.concat(MetricsText.notes(all).stream(), metrics.notes().stream()).toList());
    if (output.isForPeople()) {
      terminal.print(MetricsText.of(all, shown, by == By.REGION));
      terminal.print(notes.isEmpty() ? "" : "\n" + notes);
    } else {
      notes.lines().forEach(terminal::note);
      output.finish(all.top(shown).table(), outputs, run.workspace(), terminal);
    }
  }

  private static PrvfuseException nothingToCompute(Run run, List<MissingMetric> missing) {
    String lacks =
        missing.stream()
            .limit(LACKS_NAMED)
            .map(metric -> metric + ".\n")
            .collect(Collectors.joining());
    return new PrvfuseException(
        run.path(),
        "no metric can be computed from its "
            + Wording.count(run.counters().size(), "counter")
            + ".",
        lacks + "Record such counters (see prvfuse plan), or name native ones with --machine.");
  }

  private static String paragraphs(List<String> notes) {
    return notes.stream().map(note -> Wording.wrapped(note) + "\n").collect(Collectors.joining());
  }
}
