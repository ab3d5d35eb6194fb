package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.MetricReport;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.analysis.metrics.MissingMetric;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.cli.internal.option.DefinitionOptions;
import io.prvfuse.cli.internal.option.FuseOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.PhaseOption;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.SelectionOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.MetricsNotes;
import io.prvfuse.cli.internal.terminal.MetricsText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.cli.internal.terminal.Wording;
import io.prvfuse.tables.BurstRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Derived metrics by region, phase, rank or burst. */
@Command(
    name = "metrics",
    description = "Derive IPC, flops/s, bytes, miss rates and arithmetic intensity.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse metrics run1.prv run2.prv run3.prv --machine x86",
      "  prvfuse metrics merged.prv --by phase --from 2s",
      "  prvfuse metrics merged.prv --by rank --metrics ipc,arithmetic_intensity -o ranks.csv"
    })
final class MetricsCommand implements Subcommand {
  private static final int REGIONS_FOR_PEOPLE = 5;
  private static final int LACKS_NAMED = 3;

  enum By {
    REGION,
    FUNCTION,
    RANK,
    BURST,
    PHASE
  }

  @Parameters(
      paramLabel = "TRACE",
      arity = "1..*",
      description = "One trace, merged or not, or several runs to merge first.")
  private List<Path> traces = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "GROUP",
      description =
          "region (default), a pair of calls with their callers; function, the callers without"
              + " their lines; phase; rank; or burst.")
  private By by = By.REGION;

  @Option(
      names = "--caller-level",
      paramLabel = "N",
      description = "Name each call by its N-th caller (default: 1, the innermost).")
  private @Nullable Integer callerLevel;

  @Option(
      names = "--against",
      hidden = true,
      paramLabel = "TRACE",
      arity = "1..*",
      description = "The trace or the runs of another version or scale, to show side by side.")
  private List<Path> against = new ArrayList<>();

  @Option(
      names = "--metrics",
      paramLabel = "NAME",
      split = ",",
      description = "Only these metrics or counters (default: all metrics).")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      description =
          "Only the N groups with the most time (default: 5 regions as a table, else all).")
  private @Nullable Integer top;

  @Option(
      names = "--all-notes",
      description = "Say what each metric assumes, and which counters each missing one lacks.")
  private boolean allNotes;

  @Mixin DefinitionOptions definitions = new DefinitionOptions();
  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin SelectionOptions selection = new SelectionOptions();
  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin FuseOptions fusing = new FuseOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    check();
    int level = callerLevel == null ? 1 : callerLevel;
    MetricDefinitions all = definitions.load();

    List<Path> inputs = Stream.concat(traces.stream(), against.stream()).toList();
    try (Outputs outputs = output.reserve(inputs, definitions.files());
        Runs runs = reading.read(traces, output.file(), terminal);
        Runs others =
            against.isEmpty()
                ? Runs.of(List.of())
                : reading.read(against, output.file(), terminal)) {
      MetricDefinitions wanted =
          names.isEmpty() ? all : DefinitionOptions.chosen(all, names, countersOf(runs, others));
      List<Run> versions =
          Stream.of(runs, others)
              .filter(side -> !side.list().isEmpty())
              .map(side -> merged(side, terminal))
              .toList();
      Run run = versions.get(0);
      List<Metrics> sides = versions.stream().map(version -> metricsOf(version, wanted)).toList();

      Optional<Table> table =
          switch (by) {
            case REGION -> groups(sides, metrics -> metrics.byRegion(level), terminal);
            case FUNCTION -> groups(sides, metrics -> metrics.byFunction(level), terminal);
            case PHASE -> {
              Phases phases = PhaseOption.learn(versions, terminal);
              yield groups(sides, metrics -> metrics.byPhase(phases), terminal);
            }

            case RANK -> groups(sides, Metrics::byRank, terminal);
            case BURST -> Optional.of(bursts(run, sides.get(0), terminal));
          };
      table.ifPresent(rows -> output.finish(rows, outputs, run.workspace(), terminal));
    }
  }

  private static List<Counter> countersOf(Runs runs, Runs others) {
    return Stream.of(runs, others)
        .flatMap(side -> side.list().stream())
        .flatMap(run -> run.counters().stream())
        .toList();
  }

  private boolean byCode() {
    return by == By.REGION || by == By.FUNCTION;
  }

  private void check() {
    selection.window.get();
    matching.builder(traces.size());
    if (top != null && (top < 1 || !(byCode() || by == By.PHASE))) {
      throw new UsageException(
          "--top takes a number from 1, and goes with --by region, function or phase.");
    }
    if (!against.isEmpty() && by == By.BURST) {
      throw new UsageException("--against compares groups, so it does not go with --by burst.");
    }
    if (!against.isEmpty() && matching.base() > against.size()) {
      throw new UsageException("--base holds for both sides, and --against has fewer traces.");
    }
    if (callerLevel != null && (callerLevel < 1 || !byCode())) {
      throw new UsageException(
          "--caller-level takes a number from 1, and goes with --by region or function.");
    }
  }

  private Run merged(Runs runs, Terminal terminal) {
    Run base = runs.list().get(matching.base() - 1);
    selection.check(base);
    if (runs.list().size() == 1 && !fusing.fill()) {
      return base;
    }
    int count = runs.list().size();
    FusedTable fused =
        fusing
            .applyForAnalysis(matching.builder(count), count)
            .ranks(selection.ranks())
            .build()
            .fuse(runs);
    terminal.warnAbout(fused);
    return fused;
  }

  private Metrics metricsOf(Run run, MetricDefinitions wanted) {
    Metrics metrics =
        Metrics.of(run, wanted)
            .minDurationNs(selection.minDurationNs())
            .ranks(selection.ranks())
            .window(selection.window.get());
    if (metrics.computable().isEmpty()) {
      throw nothingToCompute(run, metrics.missing());
    }
    return metrics;
  }

  private Table bursts(Run run, Metrics metrics, Terminal terminal) {
    notes(metrics).forEach(note -> terminal.note(Wording.wrapped(note)));
    return BurstRows.of(run)
        .minDurationNs(selection.minDurationNs())
        .ranks(selection.ranks())
        .window(selection.window.get())
        .with(metrics.byBurst())
        .table();
  }

  /** Prints the groups for people, or else returns their table. */
  private <K> Optional<Table> groups(
      List<Metrics> sides, Function<Metrics, MetricReport<K>> grouping, Terminal terminal) {
    List<MetricReport<K>> reports = sides.stream().map(grouping).toList();
    if (reports.stream().anyMatch(report -> report.total().amount().bursts() == 0)) {
      terminal.warn("no burst is selected. Check --from, --to and --min-duration.");
    }
    if (callerLevel != null || by == By.FUNCTION) {
      MetricsNotes.lackOfCallers(reports).ifPresent(terminal::warn);
    }

    int shown =
        top != null
            ? top
            : byCode() && output.isForPeople() ? REGIONS_FOR_PEOPLE : Integer.MAX_VALUE;
    String notes =
        paragraphs(
            Stream.concat(
                    MetricsNotes.of(reports, by == By.REGION).stream(),
                    sides.stream().flatMap(metrics -> notes(metrics).stream()))
                .distinct()
                .toList());
    if (output.isForPeople()) {
      terminal.print(MetricsText.of(reports, shown, by != By.RANK));
      terminal.print(notes.isEmpty() ? "" : "\n" + notes);
      return Optional.empty();
    }
    notes.lines().forEach(terminal::note);
    MetricReport<K> first = reports.get(0);
    return Optional.of(
        reports.size() == 1
            ? first.top(shown).table()
            : first.against(reports.get(1)).top(shown).table());
  }

  /** A user who names the metrics is told all about them. */
  private List<String> notes(Metrics metrics) {
    List<String> notes = new ArrayList<>(metrics.briefNotes());
    if (allNotes || !names.isEmpty() || notes.isEmpty()) {
      return metrics.notes();
    }
    notes.add(notes.remove(notes.size() - 1) + " See --all-notes.");
    return notes;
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
