package io.prvfuse.heuristics.internal.match;

import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds the sites whose work moved between threads, from a few figures of each thread, so that only
 * their heads need to be gathered from all threads. Safe for several threads.
 */
final class MovingSites {
  private final Map<Long, SiteTally> tallies = new TreeMap<>();
  private long totalNs;

  /**
   * A site whose work moved.
   *
   * @param conserved whether the threads pass it more or less often, yet equally often in all
   */
  record Moving(long key, boolean conserved) {}

  /** Takes note of a thread that is matched, by its index in the base. */
  void note(Matching matching, int thread) {
    Sides sides = matching.evidence().sides;
    List<SiteTally> ofThread =
        sides.sites.stream().map(site -> SiteTally.of(matching, site, thread)).toList();
    long threadNs = Arrays.stream(sides.base.timeNs).sum();
    synchronized (this) {
      totalNs += threadNs;
      sides.sites.forEach(site -> tally(site.key()).add(ofThread.get(site.index())));
    }
  }

  synchronized void write(DataOutput out) throws IOException {
    out.writeLong(totalNs);
    out.writeInt(tallies.size());
    for (Map.Entry<Long, SiteTally> site : tallies.entrySet()) {
      out.writeLong(site.getKey());
      site.getValue().write(out);
    }
  }

  /** Adds what another process noted. */
  synchronized void read(DataInput in) throws IOException {
    totalNs += in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      tally(in.readLong()).add(SiteTally.read(in));
    }
  }

  /** Whether any site has enough work without a twin to be worth a look at other threads. */
  synchronized boolean hasLeftovers() {
    return tallies.values().stream()
        .anyMatch(tally -> matters(Math.max(tally.leftoverNs, tally.unevenNs)));
  }

  /**
   * The sites whose work moved, in batches of a bounded number of heads. Either a site is
   * conserved, or its largest heads that found no twin on their own thread turn up on others.
   */
  synchronized List<List<Moving>> batches() {
    List<List<Moving>> batches = new ArrayList<>();
    long heads = Tuning.MOST_GATHERED;
    for (Map.Entry<Long, SiteTally> site : tallies.entrySet()) {
      SiteTally tally = site.getValue();
      boolean conserved =
          tally.surplus == 0 && matters(tally.unevenNs) && tally.unevenNs > tally.byMessageNs;
      if (tally.heads <= Tuning.MOST_GATHERED
          && (conserved || (matters(tally.leftoverNs) && tally.turnsUpElsewhere()))) {
        heads += tally.heads;
        if (heads > Tuning.MOST_GATHERED) {
          batches.add(new ArrayList<>());
          heads = tally.heads;
        }
        batches.get(batches.size() - 1).add(new Moving(site.getKey(), conserved));
      }
    }
    return batches;
  }

  private SiteTally tally(long key) {
    return tallies.computeIfAbsent(key, unseen -> new SiteTally());
  }

  private boolean matters(long computeNs) {
    return computeNs > Tuning.LEAST_MOVED * (double) totalNs;
  }
}
