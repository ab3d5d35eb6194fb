package io.prvfuse.tables.internal.dataset;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.Progress;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.tables.Dataset;
import io.prvfuse.tables.internal.rows.SiteColumn;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One program's rows. A first pass counts them, and weighs what is dropped. */
public final class ProgramRows {
  private enum Fate {
    FIT,
    WAITING,
    SHORT,
    INCOMPLETE,
    UNCONFIRMED
  }

  private static final class Survey {
    final long[] ns = new long[Fate.values().length];
    final Object2LongOpenHashMap<String> headsBySite = new Object2LongOpenHashMap<>();
  }

  private final String name;
  private final Run run;
  private final Optional<Phasing> phasing;
  private final RowRules rules;
  private final List<String> counters;
  private final int[] columns;
  private final int baseRun;
  private final SiteColumn sites = new SiteColumn();
  private final Survey total = new Survey();
  // With a cap: for each thread, how many fit heads of each of its sites the earlier threads have.
  private final List<Object2LongOpenHashMap<String>> headsBefore = new ArrayList<>();

  public ProgramRows(String name, Run run, Optional<Phasing> phasing, RowRules rules) {
    this.phasing = phasing;
    this.name = name;
    this.run = run;
    this.rules = rules;
    // A copy such as NAME@2 holds what another run measured, and would leak the target.
    counters =
        run.counters().stream()
            .map(Counter::name)
            .filter(
                counter ->
                    run.provenance().map(merge -> !merge.runsWith(counter).isEmpty()).orElse(true))
            .toList();
    columns = counters.stream().mapToInt(run::counterIndex).toArray();
    baseRun = run.provenance().map(Provenance::baseRun).orElse(1);
    Progress progress = run.workspace().progress();
    progress.begin("choosing the rows", run.threads().size(), Progress.Unit.THREADS);
    Parallel.inOrder(
        run.threads().size(),
        run.workspace().threads(),
        thread -> survey(BurstColumns.of(run, run.threads().get(thread))),
        survey -> {
          add(survey);
          progress.advance(1);
        });
  }

  String name() {
    return name;
  }

  Run run() {
    return run;
  }

  boolean hasPhases() {
    return phasing.isPresent();
  }

  List<String> counters() {
    return counters;
  }

  private Survey survey(BurstTable bursts) {
    Survey survey = new Survey();
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (!rules.window().contains(bursts, burst)) {
        continue;
      }
      Fate fate = fate(bursts, burst);
      survey.ns[fate.ordinal()] += bursts.usefulNs(burst, Part.HEAD);
      survey.ns[Fate.WAITING.ordinal()] += bursts.usefulNs(burst, Part.TAIL);
      if (fate == Fate.FIT) {
        survey.headsBySite.addTo(sites.id(bursts, burst), 1);
      }
    }
    return survey;
  }

  private void add(Survey thread) {
    Arrays.setAll(total.ns, fate -> total.ns[fate] + thread.ns[fate]);
    Object2LongOpenHashMap<String> before = new Object2LongOpenHashMap<>(0);
    for (String site : thread.headsBySite.keySet()) {
      long earlier = total.headsBySite.addTo(site, thread.headsBySite.getLong(site));
      if (rules.isCapped()) {
        before.put(site, earlier);
      }
    }
    headsBefore.add(before);
  }

  private Fate fate(BurstTable bursts, int burst) {
    if (bursts.usefulNs(burst, Part.HEAD) == 0
        || bursts.headEndNs(burst) - bursts.beginNs(burst) < rules.minDurationNs()) {
      return Fate.SHORT;
    }
    Fate fate = columns.length == 0 ? Fate.INCOMPLETE : Fate.FIT;
    for (int column : columns) {
      int origin = bursts.origin(column, burst, Part.HEAD);
      if (origin == 0) {
        return Fate.INCOMPLETE;
      }
      boolean trusted =
          bursts.isEstimate(column, burst, Part.HEAD)
              ? rules.estimates()
              : origin == baseRun || bursts.status(origin, burst) == Status.CONFIRMED;
      fate = trusted ? fate : Fate.UNCONFIRMED;
    }
    return fate;
  }

  /** Whether the base itself measured a head's value. */
  boolean isMeasuredByBase(BurstTable bursts, int column, int burst) {
    return bursts.origin(column, burst, Part.HEAD) == baseRun
        && !bursts.isEstimate(column, burst, Part.HEAD);
  }

  /** Hands over the rows of the thread with this index, in order. */
  void forEachRow(int thread, BurstTable bursts, Consumer<TrainingColumn.Head> consumer) {
    Object2LongOpenHashMap<String> seen = headsBefore.get(thread).clone();
    int[] phases =
        phasing.map(known -> known.ofHeads(bursts)).orElseGet(() -> new int[bursts.size()]);
    for (int burst = 0; burst < bursts.size(); burst++) {
      if (rules.window().contains(bursts, burst) && fate(bursts, burst) == Fate.FIT) {
        String site = sites.id(bursts, burst);
        long heads = total.headsBySite.getLong(site);
        if (rules.keeps(site, seen.addTo(site, 1), heads)) {
          double weight = (double) heads / (double) rules.kept(heads);
          consumer.accept(new TrainingColumn.Head(bursts, burst, site, phases[burst], weight));
        }
      }
    }
  }

  /** The program's figures, given the counters of all programs. */
  public Dataset.Program summary(List<String> allCounters) {
    return new Dataset.Program(
        name,
        total.headsBySite.values().longStream().map(rules::kept).sum(),
        total.headsBySite.values().longStream().sum(),
        percent(Fate.FIT),
        percent(Fate.WAITING),
        percent(Fate.SHORT),
        percent(Fate.INCOMPLETE),
        percent(Fate.UNCONFIRMED),
        allCounters.stream().filter(counter -> !counters.contains(counter)).toList());
  }

  private double percent(Fate fate) {
    return 100.0
        * (double) total.ns[fate.ordinal()]
        / (double) Math.max(1, Arrays.stream(total.ns).sum());
  }
}
