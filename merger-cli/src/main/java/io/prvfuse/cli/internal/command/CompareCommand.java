package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.metrics.Comparison;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.cli.internal.option.DefinitionOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ProgramFolder;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.cli.internal.terminal.ComparisonText;
import io.prvfuse.cli.internal.terminal.MetricsNotes;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.report.ComparisonReport;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Versions or scales of a program, by the POP model and by phase. */
@Command(
    name = "compare",
    description = "Compare versions or scales of a program: what got faster or slower, and why.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse compare old.prv new.prv",
      "  prvfuse compare 4=runs/p4 16=runs/p16 64=runs/p64 --report scaling.html"
    })
final class CompareCommand implements Subcommand {
  enum By {
    PHASE,
    FUNCTION
  }

  enum Scaling {
    STRONG,
    WEAK
  }

  @Parameters(
      paramLabel = "VERSION",
      arity = "1..*",
      description =
          "A trace or a folder of runs, with NAME= before it if you like. The first is the reference.")
  private List<String> arguments = new ArrayList<>();

  @Option(names = "--by", paramLabel = "GROUP", description = "phase (default), or function.")
  private By by = By.PHASE;

  @Option(
      names = "--caller-level",
      paramLabel = "N",
      description = "With --by function, name each call by its N-th caller.")
  private @Nullable Integer callerLevel;

  @Option(
      names = "--scaling",
      paramLabel = "KIND",
      description = "strong (default), or weak: the work grows with the threads.")
  private Scaling scaling = Scaling.STRONG;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Print the N groups that changed most (default: 5).")
  private int top = 5;

  @Option(
      names = "--changes",
      paramLabel = "FILE",
      description = "Write every group's metrics, beside the reference's.")
  private @Nullable Path changes;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page that draws the comparison.")
  private @Nullable Path report;

  @Option(
      names = "--only-confirmed",
      description = "Use no estimates where a version has several runs.")
  private boolean onlyConfirmed;

  @Mixin WindowOptions window = new WindowOptions();
  @Mixin DefinitionOptions definitions = new DefinitionOptions();
  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    check();
    Comparison.Builder builder =
        Comparison.builder()
            .weakScaling(scaling == Scaling.WEAK)
            .window(window.get())
            .definitions(definitions.load());
    List<ProgramFolder> versions = arguments.stream().map(ProgramFolder::of).toList();
    versions.forEach(version -> matching.builder(version.traces().size()));
    List<Path> traces = versions.stream().flatMap(version -> version.traces().stream()).toList();
    List<Run> open = new ArrayList<>();
    try (Outputs outputs = output.reserve(traces, definitions.files())) {
      Stream.of(changes, report).filter(Objects::nonNull).forEach(outputs::reserve);
      for (ProgramFolder version : versions) {
        builder.add(
            version.clashesWith(versions) ? version.argument() : version.name(),
            merged(version, open, terminal));
      }
      Comparison<?> comparison =
          by == By.PHASE
              ? builder.byPhase()
              : builder.byFunction(Objects.requireNonNullElse(callerLevel, 1));
      write(comparison, outputs, open.get(0).workspace(), terminal);
    } finally {
      open.forEach(Run::close);
    }
  }

  private void check() {
    if (arguments.size() < 2) {
      throw new UsageException(
          "a comparison needs two versions or more. For one, see info and metrics.");
    }
    if (top < 1) {
      throw new UsageException("--top takes a number from 1.");
    }
    if (callerLevel != null && (callerLevel < 1 || by != By.FUNCTION)) {
      throw new UsageException(
          "--caller-level takes a number from 1, and goes with --by function.");
    }
    if (report != null) {
      TableOutputOptions.requirePageName(report);
    }

    if (changes != null) {
      TableOutputOptions.refuseTraceName(changes);
      if (TableOutputOptions.isStandardOutput(changes)) {
        throw new UsageException("--changes needs a file; standard output takes the versions.");
      }
    }
  }

  private Run merged(ProgramFolder version, List<Run> open, Terminal terminal) {
    Runs all = reading.read(version.traces(), output.file(), terminal);
    open.addAll(all.list());
    Runs runs = ProgramFolder.recorded(all, terminal);
    Fusion.Builder fusion =
        matching.builder(runs.list().size()).onlyConfirmed(onlyConfirmed).estimate(!onlyConfirmed);
    Run base = runs.list().get(matching.base() - 1);
    window.check(base);
    if (runs.list().size() == 1) {
      return base;
    }
    FusedTable fused = version.merge(runs, fusion, terminal);
    open.add(fused);
    return fused;
  }

  private <K> void write(
      Comparison<K> comparison, Outputs outputs, Workspace workspace, Terminal terminal) {
    if (by == By.FUNCTION) {
      MetricsNotes.lackOfCallers(
              IntStream.range(0, arguments.size()).mapToObj(comparison::report).toList())
          .ifPresent(terminal::warn);
    }
    comparison.notes().forEach(terminal::warn);
    if (changes != null) {
      Tables.write(comparison.changeTable(), changes, outputs, workspace);
    }
    if (report != null) {
      outputs.write(report, ComparisonReport.text(comparison));
    }

    if (output.isForPeople()) {
      outputs.commit();
      terminal.print(ComparisonText.of(comparison, top));
    } else {
      output.finish(comparison.table(), outputs, workspace, terminal);
    }
  }
}
