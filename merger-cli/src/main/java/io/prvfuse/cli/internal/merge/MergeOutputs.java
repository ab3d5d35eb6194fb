package io.prvfuse.cli.internal.merge;

import io.prvfuse.api.Amount;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Status;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.TraceFormat;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.StandardOutput;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.cli.internal.terminal.Wording;
import io.prvfuse.report.JsonSummary;
import io.prvfuse.tables.TableFormat;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The outputs of {@code merge} itself. One of them, but not the trace, may be standard output. */
public final class MergeOutputs {
  private static final double NOTABLE_PERCENT = 1;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "TRACE",
      description = "Write the merged trace: .prv, .prv.gz or .otf2.")
  private @Nullable Path trace;

  @Option(
      names = "--table",
      paramLabel = "FILE",
      description = "Write the burst table: .csv, .parquet, or - for standard output.")
  private @Nullable Path table;

  @Option(
      names = "--pairs",
      paramLabel = "FILE",
      description = "Write every pair with its stage and score, and both sides' leftovers.")
  private @Nullable Path pairs;

  @Option(names = "--json", paramLabel = "FILE", description = "Write the summary as JSON.")
  private @Nullable Path json;

  private Supplier<List<Path>> traceFiles = List::of;
  private final Map<Path, Supplier<Table>> tables = new LinkedHashMap<>();

  public boolean isEmpty() {
    return given().findAny().isEmpty();
  }

  public boolean hasTrace() {
    return trace != null;
  }

  public Optional<Path> trace() {
    return Optional.ofNullable(trace);
  }

  public boolean hasPairs() {
    return pairs != null;
  }

  public boolean hasTable() {
    return table != null;
  }

  public Optional<Path> table() {
    return Optional.ofNullable(table);
  }

  public boolean usesStandardOutput() {
    return given().anyMatch(TableOutputOptions::isStandardOutput);
  }

  /** The first output that is a file, if any is. */
  public @Nullable Path first() {
    return trace != null ? trace : otherFiles().stream().findFirst().orElse(null);
  }

  public void reserve(List<Path> inputs, Outputs outputs) {
    if (given().filter(TableOutputOptions::isStandardOutput).count() > 1) {
      throw new UsageException("only one output can go to standard output.");
    }
    Stream.of(table, pairs, json)
        .filter(Objects::nonNull)
        .forEach(TableOutputOptions::refuseTraceName);
    if (trace != null) {
      TraceFormat.reserve(trace, inputs, outputs);
    }
    otherFiles().forEach(outputs::reserve);
  }

  /**
   * Lets the trace and the tables join the visit that matches the merge.
   *
   * @param bursts null if no table is wanted, or the parts of a job array wrote its rows
   */
  public void join(
      Visit visit,
      @Nullable Table bursts,
      Optional<Phasing> phasing,
      TimeWindow window,
      Outputs outputs) {
    if (trace != null) {
      traceFiles = TraceFormat.write(visit, phasing, trace, outputs);
    }
    if (table != null && bursts != null) {
      tables.put(table, Tables.gather(bursts, visit));
    }
    if (pairs != null) {
      tables.put(pairs, Tables.gather(Tables.pairs(visit.merge(), window), visit));
    }
  }

  /**
   * Neither trace format has a missing value, so only prvfuse and its views can tell one from 0.
   */
  public void warn(FusedTable fused, Terminal terminal) {
    if (trace == null) {
      return;
    }
    Amount total = fused.summary().total();
    for (RunSummary run : fused.summary().runs()) {
      Amount missing = run.withStatus(Status.UNMATCHED);
      if (!run.addedCounters().isEmpty() && missing.percentOfTime(total) >= NOTABLE_PERCENT) {
        boolean estimated = run.withStatus(Status.ESTIMATED).bursts() > 0;
        terminal.warn(
            "Run "
                + run.run()
                + " gives no values to "
                + Wording.percent(missing.computeNs(), total.computeNs())
                + " of the compute time. Other tools, such as ClusteringSuite, read those as 0 in the merged trace, so their means are too low. "
                + (estimated
                    ? "Use the --table."
                    : "For them, merge with --estimate, or use the --table."));
      }
    }
  }

  /**
   * Writes and commits the files, and only then standard output: a closed pipe ends the command.
   *
   * @return the files
   */
  public List<Path> finish(FusedTable fused, Outputs outputs, Terminal terminal) {
    List<Path> written = new ArrayList<>(traceFiles.get());
    List<Consumer<StandardOutput>> printers = new ArrayList<>();
    tables.forEach(
        (target, rows) -> {
          if (TableOutputOptions.isStandardOutput(target)) {
            printers.add(out -> Tables.write(rows.get(), TableFormat.CSV, out, fused.workspace()));
          } else {
            Tables.write(rows.get(), target, outputs, fused.workspace());
          }
        });
    if (json != null) {
      String summary = JsonSummary.of(fused, terminal.warnings());
      if (TableOutputOptions.isStandardOutput(json)) {
        printers.add(out -> out.print(summary));
      } else {
        outputs.write(json, summary);
      }
    }
    outputs.commit();
    printers.forEach(printer -> printer.accept(terminal.out()));
    written.addAll(otherFiles());
    return written;
  }

  private Stream<Path> given() {
    return Stream.of(trace, table, pairs, json).filter(Objects::nonNull);
  }

  private List<Path> otherFiles() {
    return Stream.of(table, pairs, json)
        .filter(target -> target != null && !TableOutputOptions.isStandardOutput(target))
        .toList();
  }
}
