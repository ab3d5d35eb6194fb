package io.prvfuse.analysis.plan;

import io.prvfuse.analysis.internal.plan.Presets;
import io.prvfuse.analysis.internal.plan.Processor;
import io.prvfuse.analysis.internal.plan.SecondSharedCounter;
import io.prvfuse.analysis.internal.plan.SetPacker;
import io.prvfuse.analysis.metrics.MetricDefinitions;
import io.prvfuse.analysis.metrics.MissingMetric;
import io.prvfuse.api.Metric;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fewest runs that record some metrics and counters.
 *
 * <pre>{@code
 * Plan plan = new Planner().metrics(MetricDefinitions.builtIn()).perRun(4).plan();
 * }</pre>
 */
public final class Planner {
  /** The most counters that Extrae takes in a set. */
  public static final int MOST_PER_RUN = 8;

  private static final int MOST_COUNTERS = 500;
  // Extrae splits a set at commas and expands $NAME$; a leading dash would be taken for an option.
  private static final Pattern COUNTER = Pattern.compile("\\w[\\w.:=/+|-]*");

  private final Set<String> counters = new LinkedHashSet<>();
  private MetricDefinitions metrics = MetricDefinitions.builtIn().only(List.of());
  private boolean skipMissing;
  private String anchor = "PAPI_TOT_INS";
  private int perRun;
  private Optional<Processor> processor = Optional.empty();
  private @Nullable PapiAvail avail;
  private @Nullable Predicate<List<String>> hardware;

  /** A planner that wants nothing yet. */
  public Planner() {}

  /** Wants all metrics of these definitions, in counters that their machine has. */
  public Planner metrics(MetricDefinitions wanted) {
    metrics = wanted;
    processor = wanted.machine().flatMap(Processor::of);
    return this;
  }

  /** Whether a metric that the machine cannot count is left out with a note, not refused. */
  public Planner skipMissing(boolean skip) {
    skipMissing = skip;
    return this;
  }

  /** Wants these counters too. */
  public Planner counters(List<String> wanted) {
    wanted.forEach(name -> counters.add(checked(name)));
    return this;
  }

  /** The counter that every set holds, so that pairs can be confirmed. By default PAPI_TOT_INS. */
  public Planner anchor(String counter) {
    anchor = checked(counter);
    return this;
  }

  /** The anchor's name. */
  public String anchor() {
    return anchor;
  }

  /** The most counters in a set, the anchor included. By default 8, or the machine's if fewer. */
  public Planner perRun(int most) {
    if (most < 2 || most > MOST_PER_RUN) {
      throw new IllegalArgumentException("a set holds from 2 to " + MOST_PER_RUN + " counters");
    }
    perRun = most;
    return this;
  }

  /** Uses no preset that this machine lacks. */
  public Planner available(PapiAvail list) {
    avail = list;
    return this;
  }

  /** Uses only sets that pass this test of whether the hardware can count them together. */
  public Planner checkWith(Predicate<List<String>> canCountTogether) {
    Map<List<String>, Boolean> answers = new HashMap<>();
    hardware = set -> answers.computeIfAbsent(set, canCountTogether::test);
    return this;
  }

  /**
   * Chooses the sets. Where they have room, each run shares a second counter with the first.
   *
   * @throws PrvfuseException if nothing is wanted, or something that the machine cannot count
   */
  public Plan plan() {
    refuseMisspelt(List.of(anchor));
    refuseMisspelt(counters);
    refuseUncountable();
    Predicate<String> usable = usableInFormulas();
    List<Metric> wanted = metrics.computable(usable);
    List<MissingMetric> missing = metrics.missing(usable);
    refuseMissing(wanted, missing);
    List<String> names =
        Stream.concat(
                wanted.stream().flatMap(metric -> metric.formula().counters().stream()),
                counters.stream())
            .map(Planner::checked)
            .filter(name -> !name.equals(anchor))
            .distinct()
            .toList();
    if (names.size() > MOST_COUNTERS) {
      throw new PrvfuseException(
          "over " + MOST_COUNTERS + " counters are wanted.", "Plan them in parts.");
    }
    refuseMisspelt(names);
    SetPacker packer = new SetPacker(wanted, mostInASet(), hardware);
    SetPacker.Packing packing = packer.pack(anchor, names);
    List<List<String>> sets =
        new SecondSharedCounter(packer, anchor).addTo(packing.sets(), this::isSurelyCountable);
    List<String> notes = new ArrayList<>(metrics.notes(usable));
    SecondSharedCounter.note(sets).ifPresent(notes::add);
    notes.addAll(doubts(names, packing.isFewest()));
    return new Plan(sets, wanted, missing, hardware != null, notes);
  }

  /** A preset that is newer than our list passes if the machine is known to have it. */
  private void refuseMisspelt(Collection<String> names) {
    for (String name : names) {
      if (Presets.isMisspelt(name) && !isVouchedFor(name)) {
        List<String> close = Presets.closeTo(name);
        throw new PrvfuseException(
            "PAPI has no preset " + name + ".",
            close.isEmpty()
                ? "Spell it as papi_avail does."
                : "Did you mean " + String.join(" or ", close) + "?");
      }
    }
  }

  private void refuseUncountable() {
    if (!isCountable(anchor)) {
      throw new PrvfuseException(
              "the machine cannot count the anchor " + anchor + ".",
              "Name its count of instructions as the anchor.")
          .mendedBy(Setting.ANCHOR);
    }
    List<String> absent = counters.stream().filter(name -> !isCountable(name)).toList();
    if (!absent.isEmpty()) {
      throw new PrvfuseException(
          "the machine cannot count " + String.join(", ", absent) + " beside " + anchor + ".",
          "Look the names up with papi_avail and papi_native_avail.");
    }
  }

  private void refuseMissing(List<Metric> wanted, List<MissingMetric> missing) {
    boolean nothing = wanted.isEmpty() && counters.isEmpty();
    if (!missing.isEmpty() && (nothing || !skipMissing)) {
      throw new PrvfuseException(
              "on this machine, "
                  + missing.stream().map(MissingMetric::toString).collect(Collectors.joining("; "))
                  + ".",
              "Leave those metrics out, or give them native counters in a machine profile or your own definitions.")
          .mendedBy(Setting.MACHINE, Setting.DEFINITIONS);
    }
    if (nothing) {
      throw new PrvfuseException("nothing is wanted.", "Name some metrics or counters.");
    }
  }

  /** What the machine itself says overrules PAPI's tables, which differ between its versions. */
  private boolean isCountable(String counter) {
    if (avail != null && avail.denies(counter)) {
      return false;
    }
    if (hardware != null) {
      return hardware.test(Stream.of(anchor, checked(counter)).distinct().toList());
    }
    String preset = counter.replaceFirst(":.*", "");
    return !preset.startsWith("PAPI_")
        || (avail != null && avail.confirms(preset))
        || processor.map(named -> named.has(preset)).orElse(true);
  }

  /** A native counter replaces an absent preset only if the machine is known to have it. */
  private Predicate<String> usableInFormulas() {
    Set<String> firstChoices = new HashSet<>();
    metrics
        .computable(any -> true)
        .forEach(metric -> firstChoices.addAll(metric.formula().counters()));
    return name -> {
      if (hardware != null || name.startsWith("PAPI_")) {
        return isCountable(name);
      }
      return counters.contains(name)
          || name.equals(anchor)
          || processor
              .filter(named -> named.knows(name))
              .map(named -> named.has(name))
              .orElse(firstChoices.contains(name));
    };
  }

  private boolean isVouchedFor(String counter) {
    return hardware != null ? isCountable(counter) : avail != null && avail.confirms(counter);
  }

  /** Nearly every CPU counts branches, so that needs no proof. */
  private boolean isSurelyCountable(String counter) {
    return isVouchedFor(counter) || (counter.equals("PAPI_BR_INS") && isCountable(counter));
  }

  private int mostInASet() {
    int registers = avail == null || avail.registers() < 2 ? MOST_PER_RUN : avail.registers();
    return perRun > 0 ? perRun : Math.min(MOST_PER_RUN, registers);
  }

  private List<String> doubts(List<String> names, boolean fewest) {
    List<String> notes = new ArrayList<>();
    PapiAvail list = avail;
    if (list != null && hardware == null) {
      String unlisted =
          Stream.concat(Stream.of(anchor), names.stream())
              .filter(name -> !list.confirms(name))
              .collect(Collectors.joining(", "));
      if (!unlisted.isEmpty()) {
        notes.add("The output of papi_avail does not tell if the machine has " + unlisted + ".");
      }
      if (list.registers() > 0 && perRun > list.registers()) {
        notes.add("The machine has only " + list.registers() + " hardware counters.");
      }
    }
    if (list != null && list.registers() == 0) {
      notes.add(
          "The output of papi_avail reports 0 hardware counters, so the runs may record nothing. "
              + PapiAvail.NO_COUNTERS_ADVICE);
    }
    if (!fewest) {
      notes.add("The search was cut short, so fewer runs may be possible.");
    }
    return notes;
  }

  private static String checked(String counter) {
    String name = counter.strip();
    if (name.equalsIgnoreCase("all")) {
      throw new PrvfuseException(
          "\"" + name + "\" is not a counter's name, and stands for no list of them.",
          "Name each counter, or ask for all metrics.");
    }
    if (!COUNTER.matcher(name).matches()) {
      throw new PrvfuseException(
          "\"" + counter + "\" is not a counter's name.",
          "Spell it as papi_avail or papi_native_avail does, such as PAPI_L1_DCM.");
    }
    String upper = name.toUpperCase(Locale.ROOT);
    return upper.startsWith("PAPI_") ? upper : name;
  }
}
