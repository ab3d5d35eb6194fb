package io.prvfuse.cli.internal.command;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.merge.JobArrayOptions;
import io.prvfuse.cli.internal.merge.MergeAddOn;
import io.prvfuse.cli.internal.merge.MergeOutputs;
import io.prvfuse.cli.internal.merge.MetricsAddOn;
import io.prvfuse.cli.internal.merge.PartFiles;
import io.prvfuse.cli.internal.merge.PhasesAddOn;
import io.prvfuse.cli.internal.merge.ReportAddOn;
import io.prvfuse.cli.internal.merge.SamplesAddOn;
import io.prvfuse.cli.internal.merge.SlowNodeAddOn;
import io.prvfuse.cli.internal.option.BurstRowOptions;
import io.prvfuse.cli.internal.option.ForceOption;
import io.prvfuse.cli.internal.option.FuseOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.TraceFormat;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.SummaryText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.tables.BurstRows;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The main job: read, fuse, write. */
@Command(
    name = "merge",
    description = "Join runs of one program into one trace and one table with all their counters.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse merge run1.prv run2.prv run3.prv -o merged.prv --report merged.html",
      "  prvfuse merge run*.prv.gz --only-confirmed --min-duration 10us --table train.parquet"
    })
public final class MergeCommand implements Subcommand {
  @Parameters(
      paramLabel = "TRACE",
      arity = "1..*",
      description = "Two or more .prv or .otf2 traces, numbered from 1 in this order.")
  private List<Path> traces = new ArrayList<>();

  @Mixin MergeOutputs files = new MergeOutputs();
  @Mixin ForceOption force = new ForceOption();
  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin FuseOptions fusing = new FuseOptions();
  @Mixin BurstRowOptions rows = new BurstRowOptions();
  @Mixin MetricsAddOn metrics = new MetricsAddOn();
  @Mixin PhasesAddOn phases = new PhasesAddOn(files, metrics, rows.selection.window);

  @Mixin
  ReportAddOn report = new ReportAddOn(metrics::definitions, phases::phases, rows.selection.window);

  @Mixin ReadOptions reading = new ReadOptions();
  @Mixin SamplesAddOn samples = new SamplesAddOn(reading::quiet);
  @Mixin JobArrayOptions array = new JobArrayOptions();

  private List<MergeAddOn> addOns() {
    List<MergeAddOn> addOns = new ArrayList<>();
    // The report goes first, so that the metrics know that their definitions are wanted.
    addOns.add(report);
    addOns.add(metrics);
    addOns.add(phases);
    addOns.add(samples);
    addOns.add(new SlowNodeAddOn());
    return addOns;
  }

  @Override
  public void run(Terminal terminal) {
    List<MergeAddOn> addOns = addOns();
    checkOptions(addOns);
    Fusion fusion =
        fusing.applyTo(matching.builder(traces.size())).ranks(rows.selection.ranks()).build();
    if (array.isPart()) {
      try (Runs runs = reading.read(traces, array.script(), terminal)) {
        parts(fusion, runs).write(array.part(), terminal);
      }
      return;
    }
    try (Outputs outputs = force.outputs(traces)) {
      addOns.forEach(addOn -> outputs.protect(addOn.inputs()));
      files.reserve(traces, outputs);
      addOns.forEach(addOn -> addOn.reserve(outputs));
      if (array.writesJobs()) {
        array.writeJobs(
            traces, reading, force, files.hasTable() && dividedTable() == null, terminal);
      } else {
        merge(fusion, addOns, outputs, terminal);
      }
    }
  }

  private void merge(Fusion fusion, List<MergeAddOn> addOns, Outputs outputs, Terminal terminal) {
    try (Runs runs = reading.read(traces, files.first(), terminal)) {
      rows.selection.check(runs.list().get(matching.base() - 1));
      PartFiles parts = array.isJoin() ? parts(fusion, runs) : null;
      try (FusedTable fused = parts == null ? fusion.prepare(runs) : parts.join();
          Visit visit = Visit.of(fused)) {
        boolean inParts = parts != null && parts.holdRows();
        phases.learn(fused, terminal);
        Table table = files.hasTable() && !inParts ? table(fused, addOns, terminal) : null;
        files.join(visit, table, phases.phasing(), rows.selection.window.get(), outputs);
        addOns.forEach(addOn -> addOn.join(visit, outputs));
        visit.complete();
        terminal.warnOfWatchedRuns();
        terminal.warnAbout(fused);
        files.warn(fused, terminal);
        addOns.forEach(addOn -> addOn.warn(fused, terminal));
        if (parts != null) {
          parts.joinTable(fused, outputs);
        }
        write(fused, addOns, outputs, terminal);
      }
    }
  }

  private PartFiles parts(Fusion fusion, Runs runs) {
    // Uncore samples are shared out among all ranks of a node.
    boolean sampled = !runs.list().get(matching.base() - 1).samples().isEmpty();
    return array.files(fusion, runs, sampled ? null : dividedTable(), rows);
  }

  /** The table, if there is one and a part of a job array can write its rows alone. */
  private @Nullable Path dividedTable() {
    boolean needsAllRanks =
        fusing.estimates()
            || fusing.intervals()
            || rows.numbersRows()
            || phases.isWanted()
            || addOns().stream().anyMatch(addOn -> addOn.optionNeedingTable().isPresent());
    return files.table().filter(table -> !needsAllRanks && Tables.canJoin(table)).orElse(null);
  }

  private void checkOptions(List<MergeAddOn> addOns) {
    metrics.check(traces);
    if (traces.size() == 1
        && !fusing.fill()
        && !report.writesFiles()
        && !phases.isWanted()
        && samples.inputs().isEmpty()) {
      throw new UsageException(
          "a merge needs two traces or more, or --estimate for one whose counter sets rotate. One is also enough for --phases, --report and --samples.");
    }
    if (reading.quiet() && !hasOutput(addOns)) {
      throw new UsageException(
          "there is no output, and --quiet drops the summary. " + howToWrite());
    }
    if (files.hasTrace() && !rows.selection.ranks().equals(RankRange.ALL)) {
      throw new UsageException(
          "a merged trace holds every rank, so --ranks goes with --table and without -o.");
    }
    if (rows.selection.window.isGiven() && !selectsBursts()) {
      throw new UsageException(
          "a merged trace holds the whole run, so --from and --to need --table, --pairs or --report.");
    }

    array.check(files, rows.selection.ranks());
    if (!files.hasTable() && rows.needTable()) {
      throw new UsageException("--columns, --rows and --min-duration need --table.");
    }
    for (MergeAddOn addOn : addOns) {
      if (!files.hasTable() && addOn.optionNeedingTable().isPresent()) {
        throw new UsageException(addOn.optionNeedingTable().get() + " needs --table.");
      }
    }
  }

  private boolean selectsBursts() {
    return files.hasTable() || files.hasPairs() || report.writesFiles() || phases.isWanted();
  }

  private String howToWrite() {
    return "Add -o %s, --table OUT.csv or --report OUT.html."
        .formatted(TraceFormat.of(traces.get(0)).exampleName());
  }

  private boolean hasOutput(List<MergeAddOn> addOns) {
    return !files.isEmpty() || addOns.stream().anyMatch(MergeAddOn::writesFiles);
  }

  private void write(
      FusedTable fused, List<MergeAddOn> addOns, Outputs outputs, Terminal terminal) {
    List<Path> extraFiles = new ArrayList<>();
    addOns.forEach(addOn -> extraFiles.addAll(addOn.write(outputs)));
    List<Path> written = new ArrayList<>(files.finish(fused, outputs, terminal));
    written.addAll(extraFiles);
    if (reading.quiet()) {
      return;
    }
    String summary =
        SummaryText.of(fused, rows.selection.ranks(), written)
            + phases.summary()
            + (hasOutput(addOns) ? "" : "\nNothing was written. " + howToWrite() + "\n");
    if (files.usesStandardOutput()) {
      terminal.note(summary);
    } else {
      terminal.print(summary);
    }
  }

  private Table table(FusedTable fused, List<MergeAddOn> addOns, Terminal terminal) {
    BurstRows plain = rows.rowsOf(fused);
    BurstRows table = phases.phasing().map(plain::phases).orElse(plain);
    for (MergeAddOn addOn : addOns) {
      for (BurstExtras extras : addOn.columns(fused, terminal)) {
        table = table.with(extras);
      }
    }
    return table.table();
  }
}
