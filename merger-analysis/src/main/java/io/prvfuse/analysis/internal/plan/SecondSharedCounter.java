package io.prvfuse.analysis.internal.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Uses the spare room of a plan's sets, so that each run shares a second counter with run 1. The
 * anchor tells how much work a burst did; a second counter also tells what kind of work it was.
 */
public final class SecondSharedCounter {
  /** These repeat from run to run, and are listed from the most to the least widely available. */
  private static final List<String> REPEATING =
      List.of(
          "PAPI_BR_INS",
          "PAPI_LD_INS",
          "PAPI_SR_INS",
          "PAPI_LST_INS",
          "PAPI_BR_CN",
          "PAPI_DP_OPS",
          "PAPI_FP_OPS",
          "PAPI_FP_INS",
          "PAPI_SP_OPS");

  /** PAPI often derives these from four or more hardware counters. */
  private static final Pattern MAY_NEED_MANY_REGISTERS =
      Pattern.compile("PAPI_(\\w+_OPS|FP_INS|VEC_\\w+)");

  private static final int MOST_REPACKINGS = 2;

  private final SetPacker packer;
  private final String anchor;

  public SecondSharedCounter(SetPacker packer, String anchor) {
    this.packer = packer;
    this.anchor = anchor;
  }

  /**
   * As many sets, with a second shared counter wherever one fits.
   *
   * @param countable whether the machine is taken to have a counter that nobody asked for
   */
  public List<List<String>> addTo(List<List<String>> sets, Predicate<String> countable) {
    if (sets.size() == 1) {
      return sets;
    }
    List<String> wanted = sets.stream().flatMap(set -> set.stream().skip(1)).distinct().toList();
    return Stream.concat(
            REPEATING.stream().filter(wanted::contains), REPEATING.stream().filter(countable))
        .filter(this::mayBeAdded)
        .distinct()
        .limit(MOST_REPACKINGS)
        .map(second -> packer.repack(sets, List.of(anchor, second)))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst()
        .orElseGet(() -> inSomeSets(sets));
  }

  /** A sentence that says which runs share a second counter, and why. */
  public static Optional<String> note(List<List<String>> sets) {
    String shared =
        partners(sets).entrySet().stream()
            .map(
                it ->
                    it.getKey()
                        + (it.getValue().size() == 1 ? " with run " : " with runs ")
                        + String.join(", ", it.getValue()))
            .collect(Collectors.joining(", and "));
    return shared.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Beside the anchor, run 1 shares "
                + shared
                + ". That takes no further run, and it lets the merge check its pairs and estimate"
                + " counters better where the work differs between runs.");
  }

  private List<List<String>> inSomeSets(List<List<String>> packed) {
    List<List<String>> sets = new ArrayList<>(packed);
    for (int run = 1; run < sets.size(); run++) {
      // A merge takes a shared counter from run 1, so only one that repeats may be copied there.
      boolean done =
          REPEATING.stream().anyMatch(sharedBy(sets.get(0), sets.get(run)))
              || copyOne(sets, 0, run, REPEATING)
              || copyOne(sets, run, 0, REPEATING)
              || sets.get(0).stream().anyMatch(sharedBy(sets.get(0), sets.get(run)));
      if (!done) {
        copyOne(sets, 0, run, sets.get(0));
      }
    }
    return List.copyOf(sets);
  }

  private Predicate<String> sharedBy(List<String> one, List<String> other) {
    return name -> !name.equals(anchor) && one.contains(name) && other.contains(name);
  }

  private boolean copyOne(List<List<String>> sets, int from, int to, List<String> candidates) {
    for (String name : candidates) {
      if (sets.get(from).contains(name)
          && mayBeAdded(name)
          && packer.fits(plus(sets.get(to), name))) {
        sets.set(to, plus(sets.get(to), name));
        return true;
      }
    }
    return false;
  }

  private boolean mayBeAdded(String name) {
    return !name.equals(anchor)
        && (packer.isChecked() || !MAY_NEED_MANY_REGISTERS.matcher(name).matches());
  }

  /** For each counter of run 1 but the anchor, the numbers of the other runs that have it. */
  private static Map<String, List<String>> partners(List<List<String>> sets) {
    Map<String, List<String>> partners = new LinkedHashMap<>();
    for (int run = 2; run <= sets.size(); run++) {
      for (String name :
          sets.get(run - 1).stream().skip(1).filter(sets.get(0)::contains).toList()) {
        partners.computeIfAbsent(name, absent -> new ArrayList<>()).add(Integer.toString(run));
      }
    }
    return partners;
  }

  private static List<String> plus(List<String> set, String name) {
    return Stream.concat(set.stream(), Stream.of(name)).toList();
  }
}
