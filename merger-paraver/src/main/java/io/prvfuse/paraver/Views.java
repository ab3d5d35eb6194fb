package io.prvfuse.paraver;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Status;
import io.prvfuse.api.Visit;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.views.CfgWindow;
import io.prvfuse.paraver.internal.views.ColourScale;
import io.prvfuse.paraver.internal.views.CounterHoles;
import io.prvfuse.paraver.internal.views.MetricView;
import io.prvfuse.paraver.internal.write.MergedTypes;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes Paraver views (.cfg) for the trace that {@link Paraver#write} makes of a merge. */
public final class Views {
  private Views() {}

  /** Writes the views into a folder, replacing files of their names, and returns the files. */
  public static List<Path> write(FusedTable fused, List<Metric> metrics, Path folder) {
    try (Outputs outputs = Outputs.replacingExisting()) {
      List<Path> files = write(fused, metrics, folder, outputs);
      outputs.commit();
      return files;
    }
  }

  /**
   * Writes {@code NAME.cfg} for each metric, {@code status.cfg} with each burst's worst status and
   * {@code status_runN.cfg} for each run that has one, among other outputs.
   *
   * @return the files
   */
  public static List<Path> write(
      FusedTable fused, List<Metric> metrics, Path folder, Outputs outputs) {
    return write(Visit.of(fused), metrics, folder, outputs).get();
  }

  /** Does the same as part of a visit to a merge. The supplier writes the files. */
  public static Supplier<List<Path>> write(
      Visit visit, List<Metric> metrics, Path folder, Outputs outputs) {
    FusedTable fused = visit.merge();
    Supplier<Set<String>> withHoles =
        metrics.isEmpty() ? Set::of : visit.join(new CounterHoles(fused));
    return () -> write(fused, metrics, withHoles.get(), folder, outputs);
  }

  private static List<Path> write(
      FusedTable fused, List<Metric> metrics, Set<String> withHoles, Path folder, Outputs outputs) {
    MergedTypes types = new MergedTypes(fused);
    Map<Path, String> views = new LinkedHashMap<>();
    List<Integer> runs = types.provenance.statusRuns();
    runs.stream()
        .map(Views::status)
        .reduce((first, second) -> first.with("maximum", second))
        .ifPresent(worst -> views.put(statusFile(folder), statusCfg(worst, "Worst match status")));
    for (int run : runs) {
      views.put(
          folder.resolve("status_run" + run + ".cfg"),
          statusCfg(status(run), "Match status of run " + run));
    }

    Map<Metric, BigDecimal> tops = ColourScale.tops(fused, metrics);
    for (Metric metric : metrics) {
      views.put(
          folder.resolve(metric.name().replaceAll("\\W", "_") + ".cfg"),
          new MetricView(types, withHoles, metric).cfg(tops.getOrDefault(metric, BigDecimal.ONE)));
    }
    views.forEach(outputs::write);
    return List.copyOf(views.keySet());
  }

  /** Writes a view of the phases in a merged trace, among other outputs. */
  public static void writePhases(Phasing phasing, Path file, Outputs outputs) {
    int last = EventTypes.CLUSTER_OFFSET + phasing.names().size();
    outputs.write(
        file,
        CfgWindow.of("Phases", "Last Evt Val", List.of(EventTypes.CLUSTER))
            .cfg(
                "Phases",
                List.of("Phase N has the value " + EventTypes.CLUSTER_OFFSET + " + N."),
                List.of(
                    "window_minimum_y 1",
                    "window_maximum_y " + last,
                    "window_drawmode draw_maximum")));
  }

  /** The view that every merge has. Reserve it to learn early whether the folder will do. */
  public static Path statusFile(Path folder) {
    return folder.resolve("status.cfg");
  }

  private static CfgWindow status(int run) {
    return CfgWindow.of("Run " + run, "Last Evt Val", List.of(EventTypes.status(run)));
  }

  private static String statusCfg(CfgWindow status, String title) {
    List<String> legend =
        Stream.of(Status.values()).map(value -> value.code() + " " + value.label()).toList();
    return status.cfg(
        title,
        legend,
        List.of("window_minimum_y 1", "window_maximum_y 5", "window_drawmode draw_maximum"));
  }
}
