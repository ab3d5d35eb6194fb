package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Part;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.BurstColumns;
import io.prvfuse.api.internal.Parallel;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.HeadCounts;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.search.SiteBursts;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sites whose work moved between threads, from a few figures of each thread, so that only
 * their bursts need to be gathered from all threads. Safe for several threads.
 *
 * <p>There are two signs. The threads pass a site more or less often than in the base, yet equally
 * often in all. Or the largest bursts that found no twin on their own thread turn up on others.
 */
final class MovingSites {
  private final Map<Long, Tally> tallies = new TreeMap<>();
  private long totalNs;

  /**
   * A site whose work moved.
   *
   * @param conserved whether it has the first sign, so that its bursts can pair by their order
   * @param evidence that of the longest thread on which it has bursts without a twin
   */
  record Moving(long key, boolean conserved, Evidence evidence) {}

  /** A burst that has no twin on its own thread. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Leftover(long magnitude, long id, int thread, long[][] counts) {
    void write(DataOutput out) throws IOException {
      out.writeLong(magnitude);
      out.writeLong(id);
      out.writeInt(counts.length);
      for (long[] ofCounter : counts) {
        out.writeLong(ofCounter[0]);
      }
    }

    static Leftover read(DataInput in) throws IOException {
      long magnitude = in.readLong();
      long id = in.readLong();
      long[][] counts = new long[in.readInt()][1];
      for (long[] ofCounter : counts) {
        ofCounter[0] = in.readLong();
      }
      return new Leftover(magnitude, id, SiteBursts.thread(id), counts);
    }
  }

  /** One site on one thread, or summed over several. */
  private static final class Tally {
    final List<Leftover> largestInBase = new ArrayList<>();
    final List<Leftover> largestInOther = new ArrayList<>();
    long bursts;
    long surplus;
    long leftoverNs;

    /** On the threads whose counts differ: the time that messages paired, and the rest of it. */
    long unevenByMessageNs;

    long unevenNs;

    /**
     * Ranks the thread whose evidence is kept. The longest has had the most pairs to learn from.
     */
    long teacher = Long.MIN_VALUE;

    @Nullable Evidence evidence;

    void add(Tally more) {
      bursts += more.bursts;
      surplus += more.surplus;
      leftoverNs += more.leftoverNs;
      unevenByMessageNs += more.unevenByMessageNs;
      unevenNs += more.unevenNs;
      keepLargest(largestInBase, more.largestInBase);
      keepLargest(largestInOther, more.largestInOther);
      if (more.teacher > teacher) {
        teacher = more.teacher;
        evidence = more.evidence;
      }
    }

    /** Leaves out the evidence, which is learnt again for the few sites that need it. */
    void write(DataOutput out) throws IOException {
      for (long figure :
          new long[] {bursts, surplus, leftoverNs, unevenByMessageNs, unevenNs, teacher}) {
        out.writeLong(figure);
      }
      for (List<Leftover> largest : List.of(largestInBase, largestInOther)) {
        out.writeInt(largest.size());
        for (Leftover leftover : largest) {
          leftover.write(out);
        }
      }
    }

    static Tally read(DataInput in) throws IOException {
      Tally tally = new Tally();
      tally.bursts = in.readLong();
      tally.surplus = in.readLong();
      tally.leftoverNs = in.readLong();
      tally.unevenByMessageNs = in.readLong();
      tally.unevenNs = in.readLong();
      tally.teacher = in.readLong();
      for (List<Leftover> largest : List.of(tally.largestInBase, tally.largestInOther)) {
        for (int left = in.readInt(); left > 0; left--) {
          largest.add(Leftover.read(in));
        }
      }
      return tally;
    }

    int teachingThread() {
      return -(int) teacher;
    }
  }

  /** Takes note of a thread that is matched. */
  void note(ThreadSites sites, ThreadPairs pairs, Evidence evidence) {
    int[] owners = sites.owners(pairs);
    Map<Long, Tally> ofThread = new HashMap<>();
    sites
        .byKey
        .values()
        .forEach(site -> ofThread.put(site.key(), tally(sites, site, pairs, owners, evidence)));
    long threadNs = 0;
    for (int a = 0; a < pairs.size(); a++) {
      threadNs += sites.places.base.usefulNs(a, Part.HEAD);
    }
    synchronized (this) {
      totalNs += threadNs;
      ofThread.forEach(
          (key, tally) -> tallies.computeIfAbsent(key, unseen -> new Tally()).add(tally));
    }
  }

  synchronized void write(DataOutput out) throws IOException {
    out.writeLong(totalNs);
    out.writeInt(tallies.size());
    for (Map.Entry<Long, Tally> site : tallies.entrySet()) {
      out.writeLong(site.getKey());
      site.getValue().write(out);
    }
  }

  /** Adds what another process noted. {@link #restoreEvidence} must follow. */
  synchronized void read(DataInput in) throws IOException {
    totalNs += in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      tallies.computeIfAbsent(in.readLong(), unseen -> new Tally()).add(Tally.read(in));
    }
  }

  /** Gives its evidence to each site that was read and matters, by the index of a base thread. */
  synchronized void restoreEvidence(IntFunction<Evidence> learner, int workers) {
    List<List<Tally>> byTeacher =
        List.copyOf(
            tallies.values().stream()
                .filter(tally -> tally.evidence == null && hasLeftovers(tally))
                .collect(Collectors.groupingBy(Tally::teachingThread))
                .values());
    Parallel.forEach(
        byTeacher.size(),
        workers,
        index -> {
          List<Tally> taught = byTeacher.get(index);
          Evidence evidence = learner.apply(taught.get(0).teachingThread());
          taught.forEach(tally -> tally.evidence = evidence);
        });
  }

  /** Whether any site has enough work without a twin to be worth a look at other threads. */
  synchronized boolean hasLeftovers() {
    return tallies.values().stream().anyMatch(this::hasLeftovers);
  }

  private boolean hasLeftovers(Tally tally) {
    return matters(Math.max(tally.leftoverNs, tally.unevenNs));
  }

  /** The sites whose work moved, in batches of a bounded number of bursts. */
  synchronized List<List<Moving>> batches() {
    List<List<Moving>> batches = new ArrayList<>();
    long bursts = Tuning.MOST_GATHERED;
    for (Map.Entry<Long, Tally> site : tallies.entrySet()) {
      Tally tally = site.getValue();
      Evidence evidence = tally.evidence;
      boolean conserved =
          tally.surplus == 0 && matters(tally.unevenNs) && tally.unevenNs > tally.unevenByMessageNs;
      if (evidence != null
          && tally.bursts <= Tuning.MOST_GATHERED
          && (conserved || (matters(tally.leftoverNs) && turnUpElsewhere(tally, evidence)))) {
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

  private static boolean turnUpElsewhere(Tally tally, Evidence evidence) {
    long all = 0;
    long seen = 0;
    for (Leftover ours : tally.largestInBase) {
      all += ours.magnitude();
      if (tally.largestInOther.stream()
          .anyMatch(
              theirs ->
                  theirs.thread() != ours.thread()
                      && evidence.isClose(ours.counts(), 0, theirs.counts(), 0))) {
        seen += ours.magnitude();
      }
    }
    return 4 * seen > all;
  }

  private static Tally tally(
      ThreadSites sites,
      ThreadSites.Members site,
      ThreadPairs pairs,
      int[] owners,
      Evidence evidence) {
    Tally tally = new Tally();
    HeadCounts counts = sites.counts;
    tally.bursts = (long) site.base().size() + site.other().size();
    tally.surplus = (long) site.base().size() - site.other().size();
    IntPredicate lacksTwin =
        a ->
            a == ThreadPairs.NONE
                || !pairs.isPaired(a)
                || (pairs.verdict[a] != Status.CONFIRMED.code()
                    && evidence.isOtherWork(counts.base, a, counts.other, pairs.sourceBurst[a]));
    IntArrayList inBase = new IntArrayList();
    for (int i = 0; i < site.base().size(); i++) {
      int a = site.base().getInt(i);
      long computeNs = counts.baseBursts.usefulNs(a, Part.HEAD);
      if (lacksTwin.test(a)) {
        inBase.add(a);
        tally.leftoverNs += computeNs;
      }
      boolean byMessage = pairs.isPaired(a) && pairs.stage[a] == Stage.MESSAGE.ordinal();
      tally.unevenByMessageNs += tally.surplus != 0 && byMessage ? computeNs : 0;
      tally.unevenNs += tally.surplus != 0 && !byMessage ? computeNs : 0;
    }
    IntArrayList inOther = new IntArrayList();
    for (int i = 0; i < site.other().size(); i++) {
      if (lacksTwin.test(owners[site.other().getInt(i)])) {
        inOther.add(site.other().getInt(i));
      }
    }
    if (tally.surplus != 0 || !inBase.isEmpty()) {
      tally.teacher = ((long) pairs.size() << Integer.SIZE) - sites.baseThread;
      tally.evidence = evidence;
    }
    tally.largestInBase.addAll(
        largest(inBase, counts.baseBursts, counts.base, sites.baseThread, evidence));
    tally.largestInOther.addAll(
        largest(inOther, counts.otherBursts, counts.other, sites.baseThread, evidence));
    return tally;
  }

  private static List<Leftover> largest(
      IntArrayList leftovers, BurstColumns bursts, long[][] counts, int thread, Evidence evidence) {
    leftovers.sort(
        (a, b) -> Long.compare(evidence.magnitude(counts, b), evidence.magnitude(counts, a)));
    List<Leftover> largest = new ArrayList<>();
    for (int i = 0; i < Math.min(Tuning.LARGEST_LEFTOVERS, leftovers.size()); i++) {
      int burst = leftovers.getInt(i);
      largest.add(
          new Leftover(
              evidence.magnitude(counts, burst),
              SiteBursts.id(thread, burst),
              thread,
              ThreadSites.candidates(bursts, counts, new int[] {burst}).counts));
    }
    return largest;
  }

  private static void keepLargest(List<Leftover> kept, List<Leftover> more) {
    if (kept.addAll(more)) {
      kept.sort(
          Comparator.comparingLong((Leftover leftover) -> -leftover.magnitude())
              .thenComparingLong(Leftover::id));
      kept.subList(Math.min(Tuning.LARGEST_LEFTOVERS, kept.size()), kept.size()).clear();
    }
  }
}
