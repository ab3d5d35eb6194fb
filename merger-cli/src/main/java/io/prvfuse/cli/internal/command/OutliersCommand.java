package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.Outliers;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.cli.internal.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Nodes and ranks that ran the same work too slowly or too fast. */
@Command(
    name = "outliers",
    description = "Find nodes and ranks that ran the same work too slowly or too fast.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse outliers run.prv",
      "  prvfuse outliers run1.prv run2.prv run3.prv --exclude-file exclude.txt"
    })
final class OutliersCommand implements Subcommand {
  @Parameters(
      paramLabel = "TRACE",
      arity = "1..*",
      description = "A .prv or .otf2 trace, merged or not; or several runs on the same nodes.")
  private List<Path> traces = new ArrayList<>();

  @Option(
      names = "--exclude-file",
      paramLabel = "FILE",
      description = "Write the slow and the fast nodes, one a line, for srun --exclude.")
  private @Nullable Path excludeFile;

  @Option(names = "--all-ranks", description = "List every rank, not only those that stand out.")
  private boolean allRanks;

  @Mixin WindowOptions window = new WindowOptions();

  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    TimeWindow span = window.get();
    if (excludeFile != null && TableOutputOptions.isStandardOutput(excludeFile)) {
      throw new UsageException("--exclude-file needs a file; standard output takes the table.");
    }
    try (Outputs outputs = output.reserve(traces)) {
      if (excludeFile != null) {
        outputs.reserve(excludeFile);
      }
      try (Runs runs = reading.read(traces, output.file(), terminal)) {
        Run run = runs.list().get(0);
        runs.list().forEach(window::check);
        Outliers outliers = Outliers.ofAll(runs, span);
        if (excludeFile != null) {
          outputs.write(excludeFile, outliers.excludeList());
        }
        Table table = allRanks ? outliers.fullTable() : outliers.table();
        output.finish(table, outputs, run.workspace(), terminal);
        if (!reading.quiet()) {
          terminal.note(
              (output.isForPeople() ? "\n" : "") + String.join("\n", outliers.findings()));
        }
      }
    }
  }
}
