package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.Origins;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The counters of a merge, and where each run's counters go. */
public final class CounterPlan {
  private static final Pattern COPY = Pattern.compile("(.+)@(\\d{1,9})");

  private final List<Counter> counters;
  private final Map<Integer, List<Route>> routes = new HashMap<>();
  private final Map<Integer, List<String>> added = new HashMap<>();
  private final List<String> leftOut = new ArrayList<>();
  private final int[][] providers;
  private final BitSet copies = new BitSet();

  /**
   * Takes a run's counter to one of the merge.
   *
   * @param copy whether the target is the run's own {@code NAME@N}, which is never estimated
   */
  public record Route(int source, int target, boolean copy) {}

  public CounterPlan(MergeInputs inputs, boolean keepDuplicates) {
    Run base = inputs.base().run();
    counters = new ArrayList<>(base.counters());
    inputs.others().forEach(this::addRoutes);
    if (keepDuplicates) {
      inputs.others().forEach(other -> addCopies(other, inputs.provenance()));
    }
    providers = Origins.providers(inputs.provenance(), counters);
    for (int counter = 0; counter < counters.size(); counter++) {
      String name = counters.get(counter).name();
      copies.set(
          counter, COPY.matcher(name).matches() && inputs.provenance().runsWith(name).isEmpty());
    }
  }

  /** Whether a counter of a merged trace is one run's copy of a shared counter. */
  public static boolean isCopy(Run run, String counter) {
    return COPY.matcher(counter).matches()
        && run.provenance().filter(merge -> merge.runsWith(counter).isEmpty()).isPresent();
  }

  public boolean isCopy(int counter) {
    return copies.get(counter);
  }

  public List<Counter> counters() {
    return Collections.unmodifiableList(counters);
  }

  public List<Route> routes(int run) {
    return routes.getOrDefault(run, List.of());
  }

  /** The names that no earlier run has. */
  public List<String> added(int run) {
    return List.copyOf(added.getOrDefault(run, List.of()));
  }

  /**
   * The {@code NAME@N} counters of a merged trace that is not the base. They are left out, because
   * N is the number of a run in another merge.
   */
  public List<String> leftOut() {
    return leftOut;
  }

  /** For each counter, the runs that may give it, the base first. Nobody may change them. */
  public int[][] providers() {
    return providers;
  }

  private void addRoutes(NumberedRun other) {
    List<Route> ofRun = new ArrayList<>();
    List<String> fresh = new ArrayList<>();
    List<String> known = counters.stream().map(Counter::name).toList();
    for (int source = 0; source < other.run().counters().size(); source++) {
      Counter counter = other.run().counters().get(source);
      if (isCopy(other.run(), counter.name())) {
        leftOut.add(counter.name());
      } else if (known.contains(counter.name())) {
        ofRun.add(new Route(source, known.indexOf(counter.name()), false));
      } else {
        ofRun.add(new Route(source, counters.size(), false));
        fresh.add(counter.name());
        counters.add(counter);
      }
    }
    routes.put(other.number(), ofRun);
    added.put(other.number(), fresh);
  }

  private void addCopies(NumberedRun other, Provenance merge) {
    List<Route> ofRun = routes(other.number());
    for (Route route : List.copyOf(ofRun)) {
      Counter counter = other.run().counters().get(route.source());
      if (merge.runsWith(counter.name()).get(0) != other.number()) {
        ofRun.add(new Route(route.source(), counters.size(), true));
        counters.add(new Counter(counter.name() + "@" + other.number(), counter.description()));
      }
    }
  }
}
