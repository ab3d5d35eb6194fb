package io.prvfuse.cli.internal.terminal;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.api.internal.counters.BetterBase;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command's two streams, in UTF-8: results go to standard output, and all else to standard error.
 * Control characters in the text are made harmless, since labels come from the user's files.
 */
public final class Terminal {
  private final StandardOutput out;
  private final PrintStream err;
  private final boolean interactive;
  private final ProgressBar bar;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Run> watched = new ArrayList<>();

  /**
   * Wraps the streams.
   *
   * @param interactive whether standard error is a terminal
   */
  public Terminal(OutputStream out, OutputStream err, boolean interactive) {
    this.out = new StandardOutput(out);
    this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
    this.interactive = interactive;
    this.bar = new ProgressBar(this.err, System::nanoTime);
  }

  public static Terminal ofProcess() {
    // Java cannot tell whether standard error is a terminal, so the start script tells it.
    return new Terminal(
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Boolean.getBoolean("prvfuse.terminal"));
  }

  /** Standard output, unbuffered, for a table. Closing it does nothing. */
  public StandardOutput out() {
    endProgress();
    return out;
  }

  /** Prints a result's lines, each of which ends in a line break. */
  public void print(String lines) {
    out().print(harmless(lines));
  }

  public void println(String line) {
    print(line + "\n");
  }

  /** Prints a remark on standard error, where it does not mix with a table. */
  public void note(String lines) {
    endProgress();
    err.print(harmless(lines.stripTrailing()) + "\n");
  }

  /** Prints a warning, unless it was printed before. */
  public void warn(String sentences) {
    if (warnings.add(sentences)) {
      labelled("warning", "33", sentences);
    }
  }

  /** Prints a run's warnings now, and those that it finds later on {@link #warnOfWatchedRuns}. */
  public void watch(Run run) {
    watched.add(run);
    run.warnings().forEach(this::warn);
  }

  /** Prints what the runs have found wrong while their threads were unpacked. */
  public void warnOfWatchedRuns() {
    watched.forEach(run -> run.warnings().forEach(this::warn));
  }

  /** The warnings so far, in order. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public void error(String sentences) {
    labelled("error", "31", sentences);
  }

  /** A bar on a terminal, and nothing in a log. */
  public Progress progress() {
    return interactive ? bar : Progress.NONE;
  }

  public void endProgress() {
    bar.end();
  }

  private void labelled(String label, String colour, String sentences) {
    endProgress();
    boolean coloured = interactive && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    String head = coloured ? "\u001b[1;" + colour + "m" + label + ":\u001b[0m " : label + ": ";
    String indent = " ".repeat(label.length() + 2);
    err.print(head + harmless(sentences.strip()).replace("\n", "\n" + indent) + "\n");
  }

  private static String harmless(String lines) {
    return Stream.of(lines.split("\n", -1))
        .map(SafeText::forTerminal)
        .collect(Collectors.joining("\n"));
  }

  /** Prints a merge's warnings, and the base that would spare one of them. */
  public void warnAbout(FusedTable fused) {
    fused.summary().warnings().forEach(this::warn);
    BetterBase.of(fused)
        .ifPresent(
            run ->
                warn(
                    "Run "
                        + run
                        + " shares counters with more runs than the base does. With --base "
                        + run
                        + ", their pairs can be checked."));
  }
}
