package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.counters.CounterKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The runs of a merge, checked against each other and the options.
 *
 * @param threads the base's threads on the selected ranks
 */
public record MergeInputs(
    NumberedRun base, List<NumberedRun> others, List<ThreadId> threads, Provenance provenance) {

  public static MergeInputs of(List<Run> runs, MergeSettings settings) {
    checkCount(runs.size(), settings);
    Run baseRun = runs.get(settings.base() - 1);
    Optional<Provenance> earlier = baseRun.provenance();
    NumberedRun base =
        new NumberedRun(earlier.map(Provenance::baseRun).orElse(settings.base()), baseRun);
    int taken =
        earlier.stream()
            .flatMap(merge -> merge.inputs().stream())
            .mapToInt(Provenance.Input::run)
            .max()
            .orElse(0);
    List<NumberedRun> others = new ArrayList<>();
    for (int position = 1; position <= runs.size(); position++) {
      if (position != settings.base()) {
        int number = earlier.isPresent() ? taken + others.size() + 1 : position;
        others.add(new NumberedRun(number, runs.get(position - 1)));
      }
    }
    others.forEach(other -> checkFormats(baseRun, other.run()));
    others.forEach(other -> checkRanks(baseRun, other.run()));
    checkAnchor(runs, settings.anchor().name());
    return new MergeInputs(
        base,
        List.copyOf(others),
        selectThreads(baseRun, settings.ranks()),
        provenance(base, others, settings));
  }

  /** The same runs and threads, with the provenance of other settings. */
  public MergeInputs with(MergeSettings settings) {
    return new MergeInputs(base, others, threads, provenance(base, others, settings));
  }

  public Workspace workspace() {
    return base.run().workspace();
  }

  /** Whether an input is a merged trace with an estimate in it. */
  public boolean holdEstimates() {
    return holdsEstimates(base.run())
        || others.stream().anyMatch(other -> holdsEstimates(other.run()));
  }

  // A merged trace records the options of its last merge only, so its statuses have to tell.
  private static boolean holdsEstimates(Run run) {
    List<Integer> statusRuns = run.provenance().map(Provenance::statusRuns).orElse(List.of());
    if (statusRuns.isEmpty()) {
      return false;
    }
    for (ThreadId thread : run.threads()) {
      BurstTable bursts = run.bursts(thread);
      for (int number : statusRuns) {
        if (IntStream.range(0, bursts.size())
            .anyMatch(
                burst ->
                    bursts.status(number, burst) == Status.ESTIMATED
                        || bursts.status(number, burst, Part.TAIL) == Status.ESTIMATED)) {
          return true;
        }
      }
    }
    return false;
  }

  private static void checkCount(int runs, MergeSettings settings) {
    if (settings.base() > runs) {
      throw new PrvfuseException(
              "there is no run " + settings.base() + " to be the base.",
              "Choose a base from 1 to " + runs + ".")
          .mendedBy(Setting.BASE);
    }
  }

  /** Tracers record other calls and callers, and each adds its own work to a burst's counts. */
  private static void checkFormats(Run base, Run other) {
    if (Stream.of(base, other).map(Run::format).filter(name -> !name.isEmpty()).distinct().count()
        > 1) {
      throw new PrvfuseException(
          other.path(),
          "this run is in %s format and %s in %s format, so two different tracers recorded them."
              .formatted(other.format(), base.path(), base.format()),
          "Record all runs of a merge with the same tracer.");
    }
  }

  private static void checkRanks(Run base, Run other) {
    if (base.ranks() != other.ranks()) {
      throw new PrvfuseException(
          other.path(),
          "this run has "
              + other.ranks()
              + (other.ranks() == 1 ? " rank" : " ranks")
              + ", but "
              + base.path()
              + " has "
              + base.ranks()
              + ".",
          "Merge runs of one program, with the same input and the same number of ranks.");
    }
  }

  private static void checkAnchor(List<Run> runs, String anchor) {
    if (anchor.isEmpty()) {
      return;
    }
    List<String> usable =
        runs.get(0).counters().stream()
            .map(Counter::name)
            .filter(name -> !CounterKind.of(name).neverRepeats())
            .filter(name -> runs.stream().allMatch(run -> run.counterIndex(name) >= 0))
            .toList();
    String advice =
        usable.isEmpty()
            ? "The runs share no counter that can be one, so do not name an anchor."
            : "Choose the anchor from: " + String.join(", ", usable) + ", none.";
    if (CounterKind.of(anchor).neverRepeats()) {
      throw new PrvfuseException(
              anchor + " cannot be the anchor: cycles, stalls and misses differ from run to run.",
              advice)
          .mendedBy(Setting.ANCHOR);
    }
    for (Run run : runs) {
      if (run.counterIndex(anchor) < 0) {
        throw new PrvfuseException(
                run.path(), "this run has no counter " + anchor + " to be the anchor.", advice)
            .mendedBy(Setting.ANCHOR);
      }
    }
  }

  private static List<ThreadId> selectThreads(Run base, RankRange ranks) {
    List<ThreadId> threads = base.threads().stream().filter(ranks::contains).toList();
    if (threads.isEmpty() && !base.threads().isEmpty()) {
      throw new PrvfuseException(
              base.path(),
              "this run has no records on ranks " + ranks.first() + " to " + ranks.last() + ".",
              "Choose ranks within 1-" + base.ranks() + ".")
          .mendedBy(Setting.RANKS);
    }
    return threads;
  }

  private static Provenance provenance(
      NumberedRun base, List<NumberedRun> others, MergeSettings settings) {
    Optional<Provenance> earlier = base.run().provenance();
    List<Provenance.Input> inputs =
        new ArrayList<>(earlier.map(Provenance::inputs).orElseGet(() -> List.of(input(base))));
    Set<Integer> statusRuns = new TreeSet<>(earlier.map(Provenance::statusRuns).orElse(List.of()));
    for (NumberedRun other : others) {
      inputs.add(input(other));
      statusRuns.add(other.number());
    }
    if (settings.completesBase()) {
      statusRuns.add(base.number());
    }
    inputs.sort(Comparator.comparingInt(Provenance.Input::run));
    return new Provenance(base.number(), inputs, List.copyOf(statusRuns), settings.asOptions());
  }

  private static Provenance.Input input(NumberedRun run) {
    return new Provenance.Input(
        run.number(),
        run.fileName(),
        run.counterNames().stream().filter(name -> !CounterPlan.isCopy(run.run(), name)).toList());
  }
}
