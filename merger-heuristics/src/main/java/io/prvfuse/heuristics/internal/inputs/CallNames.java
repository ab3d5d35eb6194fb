package io.prvfuse.heuristics.internal.inputs;

import io.prvfuse.api.Site;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.HashMap;
import java.util.Map;

/** Numbers MPI calls by name, so that the threads of different runs can be compared. */
public final class CallNames {
  private final Map<String, Integer> numbers = new HashMap<>();

  /** The number of each of a thread's calls; a Running state's function stands in for its call. */
  public int[] of(BurstColumns bursts) {
    int[] bySite = new int[bursts.calls.sites.size()];
    int[] calls = new int[bursts.size == 0 ? 0 : bursts.size + 1];
    for (int call = 0; call < calls.length; call++) {
      int site = bursts.calls.site[call];
      if (bySite[site] == 0) {
        Site place = bursts.calls.sites.get(site);
        String name = bursts.fromStates ? place.caller() : place.call();
        bySite[site] = numbers.computeIfAbsent(name, unseen -> numbers.size() + 1);
      }
      calls[call] = bySite[site];
    }
    return calls;
  }
}
