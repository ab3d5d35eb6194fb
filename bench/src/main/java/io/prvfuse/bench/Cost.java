package io.prvfuse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * What a command took.
 *
 * @param processorSeconds the time of all its threads, as last seen before it ended
 * @param peakBytes the most resident memory that Linux reported for the process; 0 if unknown
 */
record Cost(double seconds, double processorSeconds, long peakBytes) {
  private static final int POLL_MILLISECONDS = 20;

  /** Runs a command to its end, and fails if it does. */
  static Cost of(List<String> command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    long peak = 0;
    Duration used = Duration.ZERO;
    while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakBytes(process.pid()));
      used = process.info().totalCpuDuration().orElse(used);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IOException(
          String.join(" ", command) + " ended with exit code " + process.exitValue());
    }
    return new Cost(seconds, used.toMillis() / 1e3, peak);
  }

  /** The median times and the highest memory. */
  static Cost summarise(List<Cost> rounds) {
    return new Cost(
        median(rounds, Cost::seconds),
        median(rounds, Cost::processorSeconds),
        rounds.stream().mapToLong(Cost::peakBytes).max().orElse(0));
  }

  private static double median(List<Cost> rounds, ToDoubleFunction<Cost> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
  }

  private static long peakBytes(long pid) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
