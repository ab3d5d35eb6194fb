package io.prvfuse.cli.internal.merge;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Table;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.StandardOutput;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.paraver.Paraver;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The outputs of {@code merge} itself. One of them, but not the trace, may be standard output. */
public final class MergeOutputs {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.prv[.gz]",
      description = "Write the merged trace, with its .pcf and .row.")
  private @Nullable Path trace;

  @Option(
      names = "--table",
      paramLabel = "FILE",
      description = "Write the burst table: .csv, .parquet, or - for CSV on standard output.")
  private @Nullable Path table;

  @Option(
      names = "--pairs",
      paramLabel = "FILE",
      description = "Write every pair with its stage and score, and both sides' leftovers.")
  private @Nullable Path pairs;

  @Option(names = "--json", paramLabel = "FILE", description = "Write the summary as JSON.")
  private @Nullable Path json;

  public boolean isEmpty() {
    return given().findAny().isEmpty();
  }

  public boolean hasTrace() {
    return trace != null;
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
    return files().stream().findFirst().orElse(null);
  }

  public void reserve(Outputs outputs) {
    if (trace != null && !TableOutputOptions.isTraceName(trace)) {
      throw new UsageException(
          "-o names the merged trace, which must end in .prv or .prv.gz. For a table, use --table.");
    }
    if (given().filter(TableOutputOptions::isStandardOutput).count() > 1) {
      throw new UsageException("only one output can go to standard output.");
    }
    Stream.of(table, pairs, json)
        .filter(Objects::nonNull)
        .forEach(TableOutputOptions::refuseTraceName);
    files().forEach(outputs::reserve);
  }

  /**
   * Writes and commits the files, and only then standard output: a closed pipe ends the command.
   *
   * @param bursts null if no table is wanted, or it is already written
   * @return the files
   */
  public List<Path> finish(
      FusedTable fused, @Nullable Table bursts, Outputs outputs, Terminal terminal) {
    if (trace != null) {
      Paraver.write(fused, trace, outputs);
    }
    Map<Path, Table> tables = new LinkedHashMap<>();
    if (table != null && bursts != null) {
      tables.put(table, bursts);
    }
    if (pairs != null) {
      tables.put(pairs, Tables.pairs(fused));
    }
    List<Consumer<StandardOutput>> printers = new ArrayList<>();
    tables.forEach(
        (target, rows) -> {
          if (TableOutputOptions.isStandardOutput(target)) {
            printers.add(out -> Tables.write(rows, TableFormat.CSV, out, fused.workspace()));
          } else {
            Tables.write(rows, target, outputs, fused.workspace());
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
    return files();
  }

  private Stream<Path> given() {
    return Stream.of(trace, table, pairs, json).filter(Objects::nonNull);
  }

  private List<Path> files() {
    List<Path> files = new ArrayList<>(trace == null ? List.of() : Paraver.files(trace));
    Stream.of(table, pairs, json)
        .filter(target -> target != null && !TableOutputOptions.isStandardOutput(target))
        .forEach(files::add);
    return files;
  }
}
