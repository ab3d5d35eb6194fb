package io.prvfuse.api.internal.bursts;

import io.prvfuse.api.Site;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Numbers a run's distinct sites and functions. They are told apart by name, since a tracer's ids
 * differ from run to run. Safe for several threads, but too slow to ask for each event. The numbers
 * depend on the order of asking, so no result may depend on them.
 */
public final class Sites {
  /** The number of {@link Site#NONE}. */
  public static final int NONE = 0;

  private static final String DEEPER = " < ";

  private final Numbering<Site> sites = new Numbering<>(Site.NONE);
  private final Numbering<String> functions = new Numbering<>("");
  private final Map<IntIntPair, Integer> extended = new ConcurrentHashMap<>();

  /** No sites but {@link #NONE} yet. */
  public Sites() {
    sites.numbers.put(Site.NONE, NONE);
  }

  /**
   * The site of a call.
   *
   * @param callers innermost first
   * @param collective as {@link Site#collective}
   */
  public int call(String name, List<String> callers, boolean collective) {
    String innermost = callers.isEmpty() ? "" : callers.get(0);
    return sites.numberOf(new Site(name, innermost, String.join(DEEPER, callers), collective));
  }

  /** The site of callers that come without a call. */
  public int withoutCall(List<String> callers) {
    return call("", callers, false);
  }

  /** The number of a function, which is above 0 even if it has no name. */
  public int function(String name) {
    return functions.numberOf(name);
  }

  /** The sites so far. */
  List<Site> sites() {
    return sites.all();
  }

  /** The functions so far; the first stands for none. */
  List<String> functions() {
    return functions.all();
  }

  /** The site of a Running state in a function. */
  int inFunction(int function) {
    return withoutCall(function == 0 ? List.of() : List.of(functions.get(function)));
  }

  /** A site with further callers, which lie deeper than its own. */
  int extend(int site, int callers) {
    return extended.computeIfAbsent(
        IntIntPair.of(site, callers),
        unknown -> sites.numberOf(joined(sites.get(site), sites.get(callers))));
  }

  private static Site joined(Site first, Site more) {
    return first.stack().isEmpty()
        ? new Site(first.call(), more.caller(), more.stack(), first.collective())
        : new Site(
            first.call(),
            first.caller(),
            first.stack() + DEEPER + more.stack(),
            first.collective());
  }

  private static final class Numbering<T> {
    private final List<T> items = new ArrayList<>();
    private final Map<T, Integer> numbers = new HashMap<>();
    private List<T> snapshot = List.of();

    Numbering(T none) {
      items.add(none);
    }

    synchronized int numberOf(T item) {
      return numbers.computeIfAbsent(
          item,
          added -> {
            items.add(added);
            return items.size() - 1;
          });
    }

    synchronized T get(int number) {
      return items.get(number);
    }

    synchronized List<T> all() {
      if (snapshot.size() != items.size()) {
        snapshot = List.copyOf(items);
      }
      return snapshot;
    }
  }
}
