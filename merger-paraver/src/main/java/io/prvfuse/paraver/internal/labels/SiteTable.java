package io.prvfuse.paraver.internal.labels;

import io.prvfuse.api.Site;
import io.prvfuse.paraver.internal.format.EventTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A trace's distinct sites and functions. They are told apart by label, since ids differ by trace.
 */
public final class SiteTable {
  /** The index of {@link Site#NONE}. */
  public static final int NONE = 0;

  private static final String DEEPER = " < ";

  private final Labels labels;
  private final List<Site> sites = new ArrayList<>(List.of(Site.NONE));
  private final Map<Site, Integer> siteIndex = new HashMap<>(Map.of(Site.NONE, NONE));
  private final List<String> functions = new ArrayList<>(List.of(""));
  private final Map<String, Integer> functionIndex = new HashMap<>();
  private List<Site> snapshot = List.of();

  public SiteTable(Labels labels) {
    this.labels = labels;
  }

  /** The sites so far. Unpacking a thread may add some, so ask when that is done. */
  public synchronized List<Site> sites() {
    if (snapshot.size() != sites.size()) {
      snapshot = List.copyOf(sites);
    }
    return snapshot;
  }

  public List<String> functions() {
    return functions;
  }

  /** The resolved callers among a record's events, innermost first. */
  public List<String> callers(long[] structure) {
    Map<Long, String> names = new TreeMap<>();
    Map<Long, String> lines = new HashMap<>();
    for (int i = 0; i < structure.length; i += 2) {
      long type = structure[i];
      String label = structure[i + 1] == 0 ? "" : labels.value(type, structure[i + 1]);
      if (EventTypes.isCaller(type)) {
        names.put(type, CodeLabel.function(label));
      } else if (EventTypes.isCallerLine(type)) {
        names.putIfAbsent(type - EventTypes.CALLER_TO_LINE, "");
        lines.put(type - EventTypes.CALLER_TO_LINE, CodeLabel.place(label));
      }
    }
    List<String> callers = new ArrayList<>();
    names.forEach(
        (depth, name) -> callers.add((name + " " + lines.getOrDefault(depth, "")).strip()));
    callers.removeIf(String::isEmpty);
    return callers;
  }

  public int call(long type, long value, List<String> callers) {
    String label = labels.value(type, value);
    String name = label.isEmpty() ? KnownNames.call(value) : label;
    return intern(site(name, callers, EventTypes.isBlockingCollective(type, value)));
  }

  public int withoutCall(List<String> callers) {
    return intern(site("", callers, false));
  }

  /** The site of a Running state in a function. */
  public int inFunction(int function) {
    return withoutCall(function == 0 ? List.of() : List.of(functions.get(function)));
  }

  /** A site with the callers of a later record at the same time. */
  public synchronized int extend(int site, int callersOnly) {
    Site first = sites.get(site);
    Site more = sites.get(callersOnly);
    return intern(
        first.stack().isEmpty()
            ? new Site(first.call(), more.caller(), more.stack(), first.collective())
            : new Site(
                first.call(),
                first.caller(),
                first.stack() + DEEPER + more.stack(),
                first.collective()));
  }

  /** The index of a function, which is above 0 even if it has no name. */
  public int function(long type, long value) {
    return functionIndex.computeIfAbsent(
        CodeLabel.function(labels.value(type, value)),
        name -> {
          functions.add(name);
          return functions.size() - 1;
        });
  }

  private synchronized int intern(Site site) {
    return siteIndex.computeIfAbsent(
        site,
        added -> {
          sites.add(added);
          return sites.size() - 1;
        });
  }

  private static Site site(String call, List<String> callers, boolean collective) {
    return new Site(
        call, callers.isEmpty() ? "" : callers.get(0), String.join(DEEPER, callers), collective);
  }
}
