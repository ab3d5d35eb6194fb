package io.prvfuse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What a command took.
 *
 * @param peakBytes the most resident memory that Linux reported for the process; 0 if unknown
 */
record Cost(double seconds, long peakBytes) {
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
    while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakBytes(process.pid()));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IOException(
          String.join(" ", command) + " ended with exit code " + process.exitValue());
    }
    return new Cost(seconds, peak);
  }

  /** The median time and the highest memory. */
  static Cost summarise(List<Cost> rounds) {
    double[] seconds = rounds.stream().mapToDouble(Cost::seconds).sorted().toArray();
    return new Cost(
        seconds[seconds.length / 2], rounds.stream().mapToLong(Cost::peakBytes).max().orElse(0));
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
