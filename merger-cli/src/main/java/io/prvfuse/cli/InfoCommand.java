package io.prvfuse.cli;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Column;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.ListTable;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.heuristics.CallSimilarity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What traces hold, and whether they look like runs of one program. */
@Command(
    name = "info",
    description = "Show what traces hold, and how alike their call sequences are.",
    footerHeading = "%nExamples:%n",
    footer = {"  prvfuse info run1.prv run2.prv", "  prvfuse info run*.prv.gz --format json"})
final class InfoCommand implements Subcommand {
  @Parameters(paramLabel = "TRACE", arity = "1..*", description = "A .prv or .prv.gz file.")
  private List<Path> traces = new ArrayList<>();

  @Mixin FormatOptions output = new FormatOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    try (Outputs outputs = output.reserve(traces);
        Runs runs = reading.read(traces, output.file(), terminal)) {
      Optional<CallSimilarity> calls =
          traces.size() > 1 && haveSameRanks(runs)
              ? Optional.of(CallSimilarity.of(runs))
              : Optional.empty();
      if (!output.isForPeople()) {
        output.finish(table(runs, calls), outputs, runs.list().get(0).workspace(), terminal);
        return;
      }
      List<String> blocks = new ArrayList<>(runs.list().stream().map(InfoCommand::block).toList());
      if (traces.size() > 1) {
        blocks.add(
            calls
                .map(InfoCommand::sentence)
                .orElse("The numbers of ranks differ, so these traces cannot be merged.\n"));
      }
      terminal.print(String.join("\n", blocks));
    }
  }

  private static boolean haveSameRanks(Runs runs) {
    return runs.list().stream().mapToInt(Run::ranks).distinct().count() == 1;
  }

  private static String sentence(CallSimilarity calls) {
    return switch (calls) {
      case IDENTICAL -> "The call sequences are identical.\n";
      case VARY_A_LITTLE -> "The call sequences vary a little.\n";
      case IRREGULAR -> "The call sequences are irregular: check the statuses after a merge.\n";
    };
  }

  private static String block(Run run) {
    Amount bursts = BurstTally.all(run);
    StringBuilder text = new StringBuilder(SafeText.forTerminal(run.path().toString()) + "\n");
    text.append("  ranks     " + Wording.count(run.ranks()) + "\n")
        .append("  threads   " + Wording.count(run.threads().size()))
        .append(" on " + Wording.count(nodes(run), "node") + "\n")
        .append("  duration  " + Wording.duration(run.durationNs()) + "\n")
        .append("  bursts    " + Wording.count(bursts.bursts()))
        .append(", with " + Wording.duration(bursts.computeNs()) + " of compute time\n")
        .append(Wording.listed("  counters  ", Wording.counterNames(run)));
    run.provenance().ifPresent(merge -> text.append(Wording.listed("  merge of  ", inputs(merge))));
    return text.toString();
  }

  private static List<String> inputs(Provenance merge) {
    return merge.inputs().stream()
        .map(input -> input.name() + (input.run() == merge.baseRun() ? " (base)" : ""))
        .toList();
  }

  private static Table table(Runs runs, Optional<CallSimilarity> calls) {
    ListTable table =
        ListTable.of(
            Column.text("trace"),
            Column.integer("ranks"),
            Column.integer("threads"),
            Column.integer("nodes"),
            Column.integer("duration_ns"),
            Column.integer("bursts"),
            Column.integer("compute_ns"),
            Column.text("counters"),
            Column.text("call_sequences"));
    for (Run run : runs.list()) {
      Amount bursts = BurstTally.all(run);
      table.add(
          run.path(),
          run.ranks(),
          run.threads().size(),
          nodes(run),
          run.durationNs(),
          bursts.bursts(),
          bursts.computeNs(),
          String.join(" ", Wording.counterNames(run)),
          calls.map(alike -> alike.name().toLowerCase(Locale.ROOT)).orElse(null));
    }
    return table;
  }

  private static long nodes(Run run) {
    return run.threads().stream().map(run::node).distinct().count();
  }
}
