package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Part;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Finds the sites whose work moved between threads, from a few figures of each thread, so that only
 * their bursts need to be gathered from all threads. Safe for several threads.
 *
 * <p>There are two signs. The threads pass a site more or less often than in the base, yet equally
 * often in all. Or the largest bursts that found no twin on their own thread turn up on others.
 */
final class MovingSites {
  private final Map<Long, SiteTally> tallies = new TreeMap<>();
  private long totalNs;

  /**
   * A site whose work moved.
   *
   * @param conserved whether it has the first sign, so that its bursts can pair by their order
   * @param evidence that of the longest thread on which it has bursts without a twin
   */
  record Moving(long key, boolean conserved, Evidence evidence) {}

  /** Takes note of a thread that is matched. */
  void note(ThreadSites sites, ThreadPairs pairs, Evidence evidence) {
    int[] owners = sites.owners(pairs);
    Map<Long, SiteTally> ofThread = new HashMap<>();
    sites
        .byKey
        .values()
        .forEach(
            site -> ofThread.put(site.key(), SiteTally.of(sites, site, pairs, owners, evidence)));
    long threadNs = 0;
    for (int a = 0; a < pairs.size(); a++) {
      threadNs += sites.places.base.usefulNs(a, Part.HEAD);
    }
    synchronized (this) {
      totalNs += threadNs;
      ofThread.forEach(
          (key, tally) -> tallies.computeIfAbsent(key, unseen -> new SiteTally()).add(tally));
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

  /** Adds what another process noted. {@link #restoreEvidence} must follow. */
  synchronized void read(DataInput in) throws IOException {
    totalNs += in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      tallies.computeIfAbsent(in.readLong(), unseen -> new SiteTally()).add(SiteTally.read(in));
    }
  }

  /** Gives its evidence to each site that was read and matters, by the index of a base thread. */
  synchronized void restoreEvidence(IntFunction<Evidence> learner, int workers) {
    List<List<SiteTally>> byTeacher =
        List.copyOf(
            tallies.values().stream()
                .filter(tally -> tally.evidence == null && hasLeftovers(tally))
                .collect(Collectors.groupingBy(SiteTally::teachingThread))
                .values());
    Parallel.forEach(
        byTeacher.size(),
        workers,
        index -> {
          List<SiteTally> taught = byTeacher.get(index);
          Evidence evidence = learner.apply(taught.get(0).teachingThread());
          taught.forEach(tally -> tally.evidence = evidence);
        });
  }

  /** Whether any site has enough work without a twin to be worth a look at other threads. */
  synchronized boolean hasLeftovers() {
    return tallies.values().stream().anyMatch(this::hasLeftovers);
  }

  private boolean hasLeftovers(SiteTally tally) {
    return matters(Math.max(tally.leftoverNs, tally.unevenNs));
  }

  /** The sites whose work moved, in batches of a bounded number of bursts. */
  synchronized List<List<Moving>> batches() {
    List<List<Moving>> batches = new ArrayList<>();
    long bursts = Tuning.MOST_GATHERED;
    for (Map.Entry<Long, SiteTally> site : tallies.entrySet()) {
      SiteTally tally = site.getValue();
      Evidence evidence = tally.evidence;
      boolean conserved =
          tally.surplus == 0 && matters(tally.unevenNs) && tally.unevenNs > tally.unevenByMessageNs;
      if (evidence != null
          && tally.bursts <= Tuning.MOST_GATHERED
          && (conserved || (matters(tally.leftoverNs) && tally.turnsUpElsewhere(evidence)))) {
        bursts += tally.bursts;
        if (bursts > Tuning.MOST_GATHERED) {
          batches.add(new ArrayList<>());
          bursts = tally.bursts;
        }
        batches.get(batches.size() - 1).add(new Moving(site.getKey(), conserved, evidence));
      }
    }
    return batches;
  }

  private boolean matters(long computeNs) {
    return computeNs > Tuning.LEAST_MOVED * (double) totalNs;
  }
}
