package io.prvfuse.analysis.plan;

import io.prvfuse.analysis.internal.plan.ExtraeSteps;
import io.prvfuse.analysis.internal.plan.ScorepSteps;
import io.prvfuse.analysis.internal.plan.SlurmScript;
import io.prvfuse.analysis.metrics.MissingMetric;
import io.prvfuse.api.Column;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Table;
import io.prvfuse.api.internal.ListTable;
import java.util.List;
import java.util.stream.Collectors;

/** The counter sets to record, one for each run. A {@link Planner} makes it. */
public final class Plan {
  private final List<List<String>> sets;
  private final List<Metric> metrics;
  private final List<MissingMetric> missing;
  private final boolean checked;
  private final List<String> notes;

  Plan(
      List<List<String>> sets,
      List<Metric> metrics,
      List<MissingMetric> missing,
      boolean checked,
      List<String> notes) {
    this.sets = sets;
    this.metrics = metrics;
    this.missing = missing;
    this.checked = checked;
    this.notes = List.copyOf(notes);
  }

  /** Each run's counters, the anchor first. */
  public List<List<String>> sets() {
    return sets;
  }

  /** The metrics that the runs will give. */
  public List<Metric> metrics() {
    return metrics;
  }

  /** Those of them whose operands no single run holds. */
  public List<Metric> crossRun() {
    return metrics.stream()
        .filter(metric -> sets.stream().noneMatch(set -> holds(set, metric)))
        .toList();
  }

  /** The wanted metrics that the machine cannot count. */
  public List<MissingMetric> missing() {
    return missing;
  }

  /** Whether the hardware accepted every set. */
  public boolean isChecked() {
    return checked;
  }

  /** What the plan assumes, lacks or is unsure of, in sentences for the user. */
  public List<String> notes() {
    return notes;
  }

  /** A row for each run: its counters, and the metrics that it gives alone. */
  public Table table() {
    ListTable table =
        ListTable.of(Column.integer("run"), Column.text("counters"), Column.text("metrics"));
    for (int i = 0; i < sets.size(); i++) {
      List<String> set = sets.get(i);
      String own =
          metrics.stream()
              .filter(metric -> holds(set, metric))
              .map(Metric::name)
              .collect(Collectors.joining(" "));
      table.add(i + 1, String.join(" ", set), own.isEmpty() ? null : own);
    }
    return table;
  }

  /** The name of a run's configuration, {@code runN.xml}. Runs count from 1. */
  public static String configName(int run) {
    return SlurmScript.stem(run) + ".xml";
  }

  /** The extrae.xml of a run, counted from 1. With it, Extrae writes {@code runN.prv}. */
  public String config(int run, ExtraeTemplate template) {
    return template.configure(sets.get(run - 1), SlurmScript.stem(run));
  }

  /** The text of a Slurm script that records all runs in one allocation and merges them. */
  public String script(JobSettings settings) {
    return script(settings, ExtraeTemplate.standard());
  }

  /** The script for configurations that were made from this template. */
  public String script(JobSettings settings, ExtraeTemplate template) {
    SlurmScript.Steps steps = ExtraeSteps.of(settings, template.intermediateFolder());
    return SlurmScript.write(sets, steps, settings.command(), settings.mergeOptions());
  }

  /**
   * The script for a program that was built with Score-P, which needs no configurations. Run N goes
   * to the experiment folder {@code runN}. The arguments are as in {@link JobSettings}.
   */
  public String scorepScript(List<String> command, List<String> mergeOptions) {
    return SlurmScript.write(sets, ScorepSteps.STEPS, command, mergeOptions);
  }

  private static boolean holds(List<String> set, Metric metric) {
    return set.containsAll(metric.formula().counters());
  }
}
