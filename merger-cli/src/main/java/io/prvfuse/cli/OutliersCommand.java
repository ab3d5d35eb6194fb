package io.prvfuse.cli;

import io.prvfuse.analysis.Outliers;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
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
      "  prvfuse outliers run.prv --exclude-file exclude.txt"
    })
final class OutliersCommand implements Subcommand {
  @Parameters(paramLabel = "TRACE", description = "A .prv or .prv.gz file, merged or not.")
  private Path trace = Path.of("");

  @Option(
      names = "--exclude-file",
      paramLabel = "FILE",
      description = "Write the slow and the fast nodes, one a line, for srun --exclude.")
  private @Nullable Path excludeFile;

  @Option(names = "--all-ranks", description = "List every rank, not only those that stand out.")
  private boolean allRanks;

  @Mixin FormatOptions output = new FormatOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    if (excludeFile != null && FormatOptions.isStandardOutput(excludeFile)) {
      throw new UsageException("--exclude-file needs a file; standard output takes the table.");
    }
    try (Outputs outputs = output.reserve(List.of(trace))) {
      if (excludeFile != null) {
        outputs.reserve(excludeFile);
      }
      try (Runs runs = reading.read(List.of(trace), output.file(), terminal)) {
        Run run = runs.list().get(0);
        Outliers outliers = Outliers.of(run);
        if (excludeFile != null) {
          write(outliers.excludeList(), excludeFile, outputs);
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

  private static void write(String text, Path file, Outputs outputs) {
    try (OutputStream out = outputs.open(file)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw IoFaults.writing(file, e);
    }
  }
}
