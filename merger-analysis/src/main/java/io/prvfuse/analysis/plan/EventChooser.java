package io.prvfuse.analysis.plan;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.internal.IoFaults;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Asks PAPI's {@code papi_event_chooser} whether this machine can count a set together.
 *
 * <pre>{@code
 * EventChooser.onPath().ifPresent(chooser -> planner.checkWith(chooser::accepts));
 * }</pre>
 */
public final class EventChooser {
  private static final String NAME = "papi_event_chooser";
  private static final int PATIENCE_SECONDS = 30;

  private final Path program;

  private EventChooser(Path program) {
    this.program = program;
  }

  /** The chooser on this process's PATH, if there is one. */
  public static Optional<EventChooser> onPath() {
    return find(System.getenv().getOrDefault("PATH", ""));
  }

  static Optional<EventChooser> find(String path) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(path)
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder, NAME))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(EventChooser::new);
  }

  /**
   * Whether the counters fit together. Login nodes and virtual machines often accept none.
   *
   * @throws PrvfuseException if the chooser gives no answer
   */
  public boolean accepts(List<String> counters) {
    // The mode only chooses which further events are listed, and PRESET lists fewer.
    ProcessBuilder command = new ProcessBuilder(program.toString(), "PRESET");
    command.command().addAll(counters);
    try {
      Process process = command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      process.getOutputStream().close();
      // Its few lines of errors fit the pipe, so they can be read once it has ended.
      if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly();
        throw broken("it gave no answer in " + PATIENCE_SECONDS + " s");
      }
      try (InputStream errors = process.getErrorStream()) {
        String said = new String(errors.readNBytes(errors.available()), StandardCharsets.UTF_8);
        if (said.contains("can't be counted") || said.contains("can't be found")) {
          return false;
        }
        if (process.exitValue() != 0) {
          throw broken(said.lines().findFirst().orElse("exit code " + process.exitValue()));
        }
        return true;
      }
    } catch (IOException e) {
      throw broken(IoFaults.reason(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw broken("it was interrupted");
    }
  }

  private PrvfuseException broken(String cause) {
    return new PrvfuseException(
            program, "this failed: " + cause + ".", "Plan without checking the sets.")
        .mendedBy(Setting.CHECK_SETS);
  }
}
