package io.prvfuse.cli.internal.command;

import io.prvfuse.api.internal.SafeText;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Stores traces in packed form. */
@Command(
    name = "index",
    description = "Store traces in packed form, so that later commands need not read their text.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse index run*.prv",
      "  prvfuse index /archive/run*.prv.gz --index-folder indexes"
    })
final class IndexCommand implements Subcommand {
  @Parameters(paramLabel = "TRACE", arity = "1..*", description = "A .prv or .prv.gz file.")
  private List<Path> traces = new ArrayList<>();

  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    for (Path trace : traces) {
      Optional<Path> index = reading.index(trace, terminal);
      if (!reading.quiet()) {
        terminal.println(
            SafeText.forTerminal(
                index.map(file -> "Wrote " + file).orElse(trace + " needs no index.")));
      }
    }
  }
}
