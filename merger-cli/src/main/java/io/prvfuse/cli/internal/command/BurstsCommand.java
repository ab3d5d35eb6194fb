package io.prvfuse.cli.internal.command;

import io.prvfuse.api.Outputs;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.cli.internal.merge.SamplesAddOn;
import io.prvfuse.cli.internal.option.BurstRowOptions;
import io.prvfuse.cli.internal.option.PhaseOption;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.tables.BurstRows;
import io.prvfuse.tables.Samples;
import io.prvfuse.tables.TableFormat;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** One trace's burst table. */
@Command(
    name = "bursts",
    description = "Write one trace's table of compute bursts.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse bursts run1.prv -o run1.csv",
      "  prvfuse bursts run1.prv --min-duration 10us --columns clustering -o - | head"
    })
final class BurstsCommand implements Subcommand {
  @Parameters(
      paramLabel = "TRACE",
      arity = "1",
      description = "A .prv or .otf2 trace, merged or not.")
  private Path trace = Path.of("");

  @Mixin TableOutputOptions output = new TableOutputOptions(TableFormat.CSV);
  @Mixin BurstRowOptions rows = new BurstRowOptions();
  @Mixin PhaseOption phases = new PhaseOption();

  @Mixin ReadOptions reading = new ReadOptions();
  @Mixin SamplesAddOn samples = new SamplesAddOn(reading::quiet);

  @Override
  public void run(Terminal terminal) {
    List<Path> traces = List.of(trace);
    samples.checkOptions();
    rows.selection.window.get();
    try (Outputs outputs = output.reserve(traces, samples.inputs());
        Runs runs = reading.read(traces, output.file(), terminal)) {
      Run run = runs.list().get(0);
      rows.selection.check(run);
      Samples series = samples.join(run, terminal);
      BurstRows table = rows.rowsOf(run);
      if (phases.isWanted()) {
        table = table.phases(PhaseOption.learn(List.of(run), terminal).in(run));
      }
      output.finish(table.with(series).table(), outputs, run.workspace(), terminal);
    }
  }
}
