package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.Efficiency;
import io.prvfuse.analysis.Phase;
import io.prvfuse.analysis.Phases;
import io.prvfuse.analysis.internal.metrics.MetricChanges;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Column;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.ListTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Versions or scales of a program, each set against the first. The factors are defined as in BSC's
 * BasicAnalysis, over the span of time that {@link Efficiency} uses.
 *
 * <pre>{@code
 * Comparison<Phase> comparison = Comparison.builder().add("old", old).add("new", now).byPhase();
 * double speedup = comparison.versions().get(1).speedup();
 * GroupChange<Phase> largest = comparison.changes(1).get(0);
 * }</pre>
 *
 * @param <K> what makes a group: a {@link Phase} or a {@link CodeRegion}
 */
public final class Comparison<K> {
  private static final double WELL_COVERED_PERCENT = 99;
  private static final double LIKE_WEAK_SCALING = 0.9;

  private final List<Measured<K>> measured;
  private final boolean weakScaling;

  private record Measured<K>(
      String name, int ranks, Efficiency efficiency, MetricReport<K> report) {
    double computeNs() {
      return efficiency.parallel() * (double) efficiency.elapsedNs() * efficiency.threads();
    }

    double value(String metric) {
      return MetricChanges.valueOf(report.total(), metric);
    }

    /** Burst mode leaves some compute time without counts. It is taken to be like the rest. */
    double instructions() {
      return value("instructions") * computeNs() / (double) report.total().amount().computeNs();
    }
  }

  private Comparison(List<Measured<K>> measured, boolean weakScaling) {
    this.measured = measured;
    this.weakScaling = weakScaling;
  }

  /** Starts with strong scaling, the whole runs and the built-in metrics. */
  public static Builder builder() {
    return new Builder();
  }

  /** The versions, in the order in which they were added. */
  public List<Version> versions() {
    Measured<K> reference = measured.get(0);
    return measured.stream()
        .map(
            own ->
                new Version(
                    own.name(),
                    own.ranks(),
                    own.efficiency(),
                    work(own)
                        * (double) reference.efficiency().elapsedNs()
                        / (double) own.efficiency().elapsedNs(),
                    work(own) * reference.computeNs() / own.computeNs(),
                    work(own) * reference.instructions() / own.instructions(),
                    own.value("ipc") / reference.value("ipc"),
                    own.value("clock_rate") / reference.value("clock_rate")))
        .toList();
  }

  /** Whether the work is meant to grow with the threads. */
  public boolean isWeakScaling() {
    return weakScaling;
  }

  /** What to bear in mind when reading the factors, in sentences for the user. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (Measured<K> own : measured) {
      MetricGroup total = own.report().total();
      Optional<MetricValue> ipc = total.value("ipc");
      double counted =
          100
              * (double) ipc.map(MetricValue::covered).orElse(Amount.ZERO).computeNs()
              / own.computeNs();
      if (counted == 0) {
        notes.add(
            own.name()
                + " has no IPC, for lack of instructions or cycles, so some scalings are missing.");
      } else if (counted < WELL_COVERED_PERCENT) {
        notes.add(
            "The counters of "
                + own.name()
                + " cover "
                + (int) counted
                + " % of its compute time. The scalings take the rest to be like that part.");
      }
      if (ipc.filter(value -> value.estimated().bursts() > 0).isPresent()) {
        notes.add(
            "The scalings of " + own.name() + " rest on estimates of its instructions or cycles.");
      }
      double work = own.instructions() / measured.get(0).instructions();
      if (!weakScaling && growth(own) > 1 && work > LIKE_WEAK_SCALING * growth(own)) {
        notes.add(
            "The instructions of "
                + own.name()
                + " grew as its threads did. If its input grew too, this is weak scaling.");
      }
    }
    if (measured.stream()
        .allMatch(own -> own.report().groups().keySet().equals(Set.of(Phase.NONE)))) {
      notes.add(
          "There are no phases, because no burst of 1 us or more has counters that all versions have.");
    }
    return notes;
  }

  /** All metrics of one of {@link #versions()}, by its index. */
  public MetricReport<K> report(int version) {
    return measured.get(version).report();
  }

  /** The groups of one of {@link #versions()} by the time that they gained or lost, most first. */
  public List<GroupChange<K>> changes(int version) {
    Measured<K> own = measured.get(version);
    return report(0)
        .against(own.report())
        .changes(measured.get(0).efficiency().threads(), own.efficiency().threads(), work(own));
  }

  /** The same for the time that the threads do not compute: load imbalance, and communication. */
  public List<GroupChange<String>> waiting(int version) {
    return List.of(
        waiting(version, "load imbalance", pop -> pop.communication() - pop.parallel()),
        waiting(version, "communication", pop -> 1 - pop.communication()));
  }

  private GroupChange<String> waiting(
      int version, String cause, ToDoubleFunction<Efficiency> share) {
    Measured<K> own = measured.get(version);
    Efficiency reference = measured.get(0).efficiency();
    double before = share.applyAsDouble(reference) * (double) reference.elapsedNs();
    double after = share.applyAsDouble(own.efficiency()) * (double) own.efficiency().elapsedNs();
    return new GroupChange<>(
        cause,
        Math.round(before),
        Math.round(after),
        Math.round(after - before * work(own) / growth(own)),
        List.of());
  }

  /** A row for each version. */
  public Table table() {
    List<Column> columns = new ArrayList<>(List.of(Column.text("version")));
    Stream.of("ranks", "threads", "elapsed_ns").map(Column::integer).forEach(columns::add);
    Stream.of(
            "speedup",
            "load_balance",
            "communication_efficiency",
            "parallel_efficiency",
            "instruction_scaling",
            "ipc_scaling",
            "frequency_scaling",
            "computation_scaling",
            "global_efficiency",
            "mpi_parallel_efficiency",
            "openmp_parallel_efficiency")
        .map(Column::decimal)
        .forEach(columns::add);
    ListTable table = new ListTable(columns);
    for (Version version : versions()) {
      Efficiency pop = version.efficiency();
      table.add(
          version.name(),
          version.ranks(),
          pop.threads(),
          pop.elapsedNs(),
          version.speedup(),
          pop.loadBalance(),
          pop.communication(),
          pop.parallel(),
          version.instructionScaling(),
          version.ipcScaling(),
          version.frequencyScaling(),
          version.computationScaling(),
          version.globalEfficiency(),
          pop.mpiParallel(),
          pop.openMpParallel());
    }
    return table;
  }

  /**
   * The rows of {@link MetricComparison#table()} for the reference against each later version, in
   * the order of {@link #changes}, after the columns {@code version} and {@code lost_ns}.
   */
  public Table changeTable() {
    List<Column> columns =
        new ArrayList<>(List.of(Column.text("version"), Column.integer("lost_ns")));
    columns.addAll(report(0).against(report(1)).columns());
    ListTable table = new ListTable(columns);
    for (int version = 1; version < measured.size(); version++) {
      MetricComparison<K> pair = report(0).against(report(version));
      for (GroupChange<K> change : changes(version)) {
        for (@Nullable Object[] cells : pair.rows(change.group())) {
          List<@Nullable Object> row = new ArrayList<>(Arrays.asList(cells));
          row.addAll(0, List.of(measured.get(version).name(), change.lostNs()));
          table.add(row.toArray());
        }
      }
    }
    return table;
  }

  private double growth(Measured<K> own) {
    return (double) own.efficiency().threads() / measured.get(0).efficiency().threads();
  }

  /** The factor by which a version is meant to have more work than the reference. */
  private double work(Measured<K> own) {
    return weakScaling ? growth(own) : 1;
  }

  /** Names the versions. The runs must stay open until the comparison is made. */
  public static final class Builder {
    private final List<String> names = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private MetricDefinitions definitions = MetricDefinitions.builtIn();
    private TimeWindow window = TimeWindow.ALL;
    private boolean weakScaling;

    private Builder() {}

    /** Adds a trace or a merge. The first is the reference. */
    public Builder add(String name, Run run) {
      names.add(name);
      runs.add(run);
      return this;
    }

    /** Whether the work grows with the number of threads. */
    public Builder weakScaling(boolean weak) {
      weakScaling = weak;
      return this;
    }

    /** Takes only the bursts that begin in this span of each version's own time. */
    public Builder window(TimeWindow span) {
      window = span;
      return this;
    }

    /** The formulas of the metrics. */
    public Builder definitions(MetricDefinitions formulas) {
      definitions = formulas;
      return this;
    }

    /**
     * Compares by phases, which are learnt over all versions together.
     *
     * @throws PrvfuseException if a version has no compute time in the window
     */
    public Comparison<Phase> byPhase() {
      Phases phases = Phases.ofAll(runs);
      return build((metrics, visit) -> metrics.byPhase(visit, phases));
    }

    /** The same by the groups of {@link Metrics#byFunction(int)}. */
    public Comparison<CodeRegion> byFunction(int callerLevel) {
      return build((metrics, visit) -> metrics.byFunction(visit, callerLevel));
    }

    private <K> Comparison<K> build(
        BiFunction<Metrics, Visit, Supplier<MetricReport<K>>> grouping) {
      if (runs.size() < 2) {
        throw new IllegalArgumentException("a comparison needs two versions or more");
      }
      List<Measured<K>> measured = new ArrayList<>();
      for (Run run : runs) {
        try (Visit visit = Visit.of(run)) {
          Supplier<MetricReport<K>> report =
              grouping.apply(Metrics.of(run, definitions).window(window), visit);
          Efficiency efficiency = Efficiency.of(visit, window).get();
          if (Double.isNaN(efficiency.parallel())) {
            throw new PrvfuseException(
                run.path(),
                "there is no compute time to compare.",
                window.equals(TimeWindow.ALL)
                    ? "Leave this version out."
                    : "Choose a span of time in which a burst begins.");
          }
          measured.add(
              new Measured<>(names.get(measured.size()), run.ranks(), efficiency, report.get()));
        }
      }
      return new Comparison<>(measured, weakScaling);
    }
  }
}
