package io.prvfuse.bench;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;

/** Samples the stack of a merge on one thread, to find how much of it more cores cannot share. */
final class SerialShare {
  private static final int SAMPLE_MILLISECONDS = 5;
  private static final String SHARED = "shared";
  private static final String WRITING = "writing";

  private SerialShare() {}

  /** Merges the traces, and describes the serial phases' shares of the time. */
  static String of(List<Path> traces, Path output) throws InterruptedException, ExecutionException {
    FutureTask<Void> merge = new FutureTask<>(() -> merge(traces, output), null);
    Thread worker = new Thread(merge);
    Map<String, Integer> samples = new TreeMap<>();
    worker.start();
    for (worker.join(SAMPLE_MILLISECONDS); worker.isAlive(); worker.join(SAMPLE_MILLISECONDS)) {
      samples.merge(phase(worker.getStackTrace()), 1, Integer::sum);
    }
    merge.get();
    double all = samples.values().stream().mapToInt(count -> count).sum();
    samples.remove(SHARED);
    int writing = Objects.requireNonNullElse(samples.remove(WRITING), 0);
    return String.format(
            Locale.ROOT,
            "serial phases take %.1f %% of a one-thread merge: ",
            100 * samples.values().stream().mapToInt(count -> count).sum() / all)
        + samples.entrySet().stream()
            .map(
                phase ->
                    String.format(
                        Locale.ROOT, "%s %.1f %%", phase.getKey(), 100 * phase.getValue() / all))
            .collect(Collectors.joining(", "))
        + String.format(
            Locale.ROOT,
            "%nwrites take %.1f %%; workers make them side by side, but ext4 lets one in at a time",
            100 * writing / all);
  }

  private static void merge(List<Path> traces, Path output) {
    try (Runs runs =
            Paraver.reader().workspace(Workspace.defaults().withThreads(1)).readAll(traces);
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Paraver.write(fused, output);
    }
  }

  private static String phase(StackTraceElement[] stack) {
    Set<String> methods =
        Arrays.stream(stack)
            .map(
                frame ->
                    frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1)
                        + "."
                        + frame.getMethodName())
            .collect(Collectors.toSet());
    if (methods.contains("FileOutput.writeAt")) {
      return WRITING;
    }
    // These two are serial within one trace, though several traces do them side by side.
    if (methods.contains("TraceStream.claim")) {
      return "claiming chunks";
    }
    if (methods.contains("TraceScan.addInTurn")) {
      return "joining chunks";
    }
    return methods.contains("Parallel.forEach") || methods.contains("Parallel.inOrder")
        ? SHARED
        : "other";
  }
}
