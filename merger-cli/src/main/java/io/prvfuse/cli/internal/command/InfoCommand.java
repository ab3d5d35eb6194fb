package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.Efficiency;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.cli.internal.terminal.EfficiencyText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.cli.internal.terminal.Wording;
import io.prvfuse.heuristics.CallSimilarity;
import io.prvfuse.report.TraceInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What traces hold, and whether they look like runs of one program. */
@Command(
    name = "info",
    description = "Show what traces hold, their POP efficiencies, and how alike their calls are.",
    footerHeading = "%nExamples:%n",
    footer = {"  prvfuse info run1.prv run2.prv", "  prvfuse info run*.prv.gz --format json"})
final class InfoCommand implements Subcommand {
  @Parameters(paramLabel = "TRACE", arity = "1..*", description = "A .prv or .otf2 trace.")
  private List<Path> traces = new ArrayList<>();

  @Mixin WindowOptions window = new WindowOptions();

  @Mixin TableOutputOptions output = new TableOutputOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    TimeWindow span = window.get();
    try (Outputs outputs = output.reserve(traces);
        Runs runs = reading.read(traces, output.file(), terminal)) {
      runs.list().forEach(window::check);

      if (!output.isForPeople()) {
        output.finish(
            TraceInfo.table(runs, span), outputs, runs.list().get(0).workspace(), terminal);
        return;
      }
      List<String> blocks =
          new ArrayList<>(runs.list().stream().map(run -> block(run, span)).toList());
      if (traces.size() > 1) {
        blocks.add(
            TraceInfo.calls(runs)
                .map(InfoCommand::sentence)
                .orElse("The numbers of ranks differ, so these traces cannot be merged.\n"));
      }
      terminal.print(String.join("\n", blocks));
    }
  }

  private static String sentence(CallSimilarity calls) {
    return switch (calls) {
      case IDENTICAL -> "The call sequences are identical.\n";
      case VARY_A_LITTLE -> "The call sequences vary a little.\n";
      case IRREGULAR -> "The call sequences are irregular: check the statuses after a merge.\n";
    };
  }

  private static String block(Run run, TimeWindow span) {
    Efficiency efficiency = Efficiency.of(run, span);
    Amount bursts = efficiency.total();
    StringBuilder text = new StringBuilder(SafeText.forTerminal(run.path().toString()) + "\n");
    text.append("  ranks     " + Wording.count(run.ranks()) + "\n")
        .append("  threads   " + Wording.count(run.threads().size()))
        .append(" on " + Wording.count(TraceInfo.nodes(run), "node") + "\n")
        .append("  duration  " + Wording.duration(run.durationNs()) + "\n")
        .append("  bursts    " + Wording.count(bursts.bursts()))
        .append(", with " + Wording.duration(bursts.computeNs()) + " of compute time\n")
        .append(EfficiencyText.of(efficiency))
        .append(Wording.listed("  counters  ", Wording.counterNames(run)));
    run.provenance().ifPresent(merge -> text.append(Wording.listed("  merge of  ", inputs(merge))));
    return text.toString();
  }

  private static List<String> inputs(Provenance merge) {
    return merge.inputs().stream()
        .map(input -> input.name() + (input.run() == merge.baseRun() ? " (base)" : ""))
        .toList();
  }
}
