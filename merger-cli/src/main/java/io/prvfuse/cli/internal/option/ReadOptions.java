package io.prvfuse.cli.internal.option;

import io.prvfuse.api.Progress;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.otf2.ArchiveReader;
import io.prvfuse.otf2.Otf2;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.paraver.TraceReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How traces are read, and what the work may use. */
public final class ReadOptions {
  private static final int MOST_THREADS = 1024;

  @Option(
      names = "--allow-truncated",
      description = "Use the whole lines of a trace that is cut off.")
  private boolean allowTruncated;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Work on N threads (default: the process's cores, as far as the heap allows).")
  private @Nullable Integer threads;

  @Option(
      names = "--tmp",
      paramLabel = "DIR",
      description =
          "The folder for what does not fit in memory (default: beside the output, else $TMPDIR).")
  private @Nullable Path temporaryFolder;

  @Option(
      names = "--index-folder",
      paramLabel = "DIR",
      description = "The folder of the traces' indexes (default: beside the traces).")
  private @Nullable Path indexFolder;

  @Option(
      names = {"-q", "--quiet"},
      description = "Print only tables, warnings and errors.")
  private boolean quiet;

  public boolean quiet() {
    return quiet;
  }

  /**
   * Reads the traces and prints their warnings. {@link Run#workspace()} then holds these options.
   *
   * @param output a reserved output file, beside which temporary files go; null if there is none
   */
  public Runs read(List<Path> traces, @Nullable Path output, Terminal terminal) {
    ArchiveReader archives =
        Otf2.reader().workspace(workspace(output, terminal)).allowTruncated(allowTruncated);
    Runs runs = TraceFormat.read(traces, reader(output, terminal), archives);
    runs.list().forEach(terminal::watch);
    return runs;
  }

  /** Writes a trace's index, and gives its path; empty if its format needs none. */
  public Optional<Path> index(Path trace, Terminal terminal) {
    return TraceFormat.index(
        trace, reader(besideIndex(trace), terminal), Otf2.reader().allowTruncated(allowTruncated));
  }

  private TraceReader reader(@Nullable Path output, Terminal terminal) {
    TraceReader reader =
        Paraver.reader().workspace(workspace(output, terminal)).allowTruncated(allowTruncated);
    return indexFolder == null ? reader : reader.indexFolder(indexFolder);
  }

  /** The folder of the indexes, if the user named one. */
  public Optional<Path> indexFolder() {
    return Optional.ofNullable(indexFolder);
  }

  public boolean allowsTruncated() {
    return allowTruncated;
  }

  /** A path in the folder that a trace's index goes to. */
  private Path besideIndex(Path trace) {
    return indexFolder == null ? trace : indexFolder.resolve("index");
  }

  public Workspace workspace(@Nullable Path output, Terminal terminal) {
    Workspace workspace =
        Workspace.defaults().withProgress(quiet ? Progress.NONE : terminal.progress());
    if (threads != null) {
      if (threads < 1 || threads > MOST_THREADS) {
        throw new UsageException("--threads must be from 1 to " + MOST_THREADS + ".");
      }
      workspace = workspace.withThreads(threads);
    }
    Path folder = temporaryFolder(output);
    return folder == null ? workspace : workspace.withTemporaryFolder(folder);
  }

  private @Nullable Path temporaryFolder(@Nullable Path output) {
    if (temporaryFolder != null) {
      if (!Files.isDirectory(temporaryFolder) || !Files.isWritable(temporaryFolder)) {
        throw new PrvfuseException(
            temporaryFolder,
            "this is not a folder that you may write to.",
            "Make it, or name another with --tmp.");
      }
      return temporaryFolder;
    }
    if (output != null) {
      return output.toAbsolutePath().getParent();
    }
    String usual = System.getenv().getOrDefault("TMPDIR", "");
    return usual.isEmpty() ? null : Path.of(usual);
  }
}
