package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.Metrics;
import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.option.DefinitionOptions;
import io.prvfuse.cli.internal.option.TraceFormat;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.paraver.Views;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The derived metrics of {@code merge}: columns of its table, and views of its trace. */
public final class MetricsAddOn implements MergeAddOn {
  @Option(names = "--metrics", description = "Add all derived metrics, such as IPC, to the table.")
  private boolean columns;

  @Option(
      names = "--views",
      paramLabel = "DIR",
      description = "Write Paraver views of the match status and of each derived metric.")
  private @Nullable Path views;

  @Mixin DefinitionOptions options = new DefinitionOptions();

  private @Nullable MetricDefinitions definitions;
  private @Nullable Metrics metrics;
  private Supplier<List<Path>> viewFiles = List::of;
  private boolean loaded;

  /** Reads the definitions, for this or another part of the command. */
  public MetricDefinitions definitions() {
    loaded = true;
    return options.load();
  }

  /** Checks the options against the traces, before those are read. */
  public void check(List<Path> traces) {
    for (Path trace : traces) {
      if (views != null && TraceFormat.of(trace) != TraceFormat.PARAVER) {
        throw new UsageException(
            "--views are for Paraver, which cannot open " + trace + ". Use --metrics or --report.");
      }
      // On other commands --metrics takes names, which here would be read as a trace.
      if (columns && trace.toString().matches("\\w+(,\\w+)*") && !Files.exists(trace)) {
        throw new UsageException(
            "'"
                + trace
                + "' is no trace. On merge, --metrics takes no names: it adds every metric to the --table.\nTo choose some, run: prvfuse metrics TRACE... --metrics "
                + trace);
      }
    }
  }

  public Optional<Path> viewFolder() {
    return Optional.ofNullable(views);
  }

  @Override
  public List<Path> inputs() {
    return options.files();
  }

  @Override
  public Optional<String> optionNeedingTable() {
    return columns ? Optional.of("--metrics") : Optional.empty();
  }

  @Override
  public boolean writesFiles() {
    return views != null;
  }

  @Override
  public void reserve(Outputs outputs) {
    if (columns || views != null) {
      definitions = definitions();
    } else if (options.isGiven() && !loaded) {
      throw new UsageException("--machine and --definitions need --metrics, --views or --report.");
    }
    if (views != null) {
      outputs.reserve(Views.statusFile(views));
    }
  }

  @Override
  public void warn(FusedTable fused, Terminal terminal) {
    if (definitions != null) {
      metrics(fused).briefNotes().forEach(terminal::warn);
    }
  }

  @Override
  public List<BurstExtras> columns(FusedTable fused, Terminal terminal) {
    return columns ? List.of(metrics(fused).byBurst()) : List.of();
  }

  @Override
  public void join(Visit visit, Outputs outputs) {
    if (views != null) {
      viewFiles = Views.write(visit, metrics(visit.merge()).computable(), views, outputs);
    }
  }

  @Override
  @SuppressWarnings("ReturnValueIgnored") // The summary names the folder, and not its files.
  public List<Path> write(Outputs outputs) {
    viewFiles.get();
    return Stream.ofNullable(views).toList();
  }

  private Metrics metrics(FusedTable fused) {
    if (metrics == null) {
      metrics = Metrics.of(fused, Objects.requireNonNull(definitions));
    }
    return metrics;
  }
}
