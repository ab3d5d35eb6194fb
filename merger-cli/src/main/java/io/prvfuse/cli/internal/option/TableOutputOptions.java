package io.prvfuse.cli.internal.option;

import io.prvfuse.api.Outputs;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.tables.TableFormat;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Where a command's table goes, and in what format.
 *
 * <pre>{@code
 * try (Outputs outputs = output.reserve(traces);
 *     Runs runs = reading.read(traces, output.file(), terminal)) {
 *   output.finish(tableOf(runs), outputs, workspace, terminal);
 * }
 * }</pre>
 */
public final class TableOutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the table: .csv, .parquet, ..., or - for standard output.")
  private @Nullable Path output;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "table, csv, markdown, latex, json or parquet.")
  private @Nullable TableFormat format;

  @Mixin ForceOption force = new ForceOption();

  private final TableFormat standardOutputFormat;

  /** Options whose table, on standard output, is laid out for people unless --format is given. */
  public TableOutputOptions() {
    this(TableFormat.TABLE);
  }

  public TableOutputOptions(TableFormat standardOutputFormat) {
    this.standardOutputFormat = standardOutputFormat;
  }

  /** The output file; null for standard output. */
  public @Nullable Path file() {
    return output == null || isStandardOutput(output) ? null : output;
  }

  TableFormat format() {
    Path file = file();
    if (format != null) {
      return format;
    }
    return file == null ? standardOutputFormat : TableFormat.ofFile(file);
  }

  /** Whether a person reads standard output, so that sentences may stand beside the table. */
  public boolean isForPeople() {
    return file() == null && format() == TableFormat.TABLE;
  }

  /** Checks the output before the long work. Further outputs may be reserved in the result. */
  public Outputs reserve(List<Path> traces) {
    return reserve(traces, List.of());
  }

  /** Checks the output, which may replace neither the traces nor these other inputs. */
  public Outputs reserve(List<Path> traces, List<Path> otherInputs) {
    Outputs outputs = force.outputs(traces);
    outputs.protect(otherInputs);
    Path file = file();
    if (file != null) {
      refuseTraceName(file);
      outputs.reserve(file);
    }
    return outputs;
  }

  /** Writes the table and commits the outputs, so all others must have been written before. */
  public void finish(Table table, Outputs outputs, Workspace workspace, Terminal terminal) {
    Path file = file();
    if (file == null) {
      // A closed pipe ends the command, so the files are committed before anything is printed.
      outputs.commit();
      Tables.write(table, format(), terminal.out(), workspace);
    } else {
      Tables.write(table, format(), file, outputs, workspace);
      outputs.commit();
    }
  }

  /**
   * If the report's name is forgotten, the first trace takes its place and would be overwritten.
   */
  public static void requirePageName(Path file) {
    if (!file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
      throw new UsageException(
          "--report needs a file whose name ends in .html, not '" + file + "'.");
    }
  }

  /** Without this, {@code -o *.prv} with a forgotten file name would write over the first trace. */
  public static void refuseTraceName(Path output) {
    if (TraceFormat.ofName(output).isPresent()) {
      throw new UsageException(output + " is the name of a trace, and this output is not one.");
    }
  }

  public static boolean isTraceName(Path file) {
    return TraceFormat.isTrace(file);
  }

  public static boolean isStandardOutput(Path output) {
    return output.toString().equals("-") || output.toString().equals("/dev/stdout");
  }
}
