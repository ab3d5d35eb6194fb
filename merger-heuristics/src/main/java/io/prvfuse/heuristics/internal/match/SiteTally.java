package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Part;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.BurstColumns;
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
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The figures by which {@link MovingSites} judges one site, on one thread or summed over several.
 */
final class SiteTally {
  private final List<Leftover> largestInBase = new ArrayList<>();
  private final List<Leftover> largestInOther = new ArrayList<>();
  long bursts;
  long surplus;
  long leftoverNs;

  /** On the threads whose counts differ: the time that messages paired, and the rest of it. */
  long unevenByMessageNs;

  long unevenNs;

  /** Ranks the thread whose evidence is kept. The longest has had the most pairs to learn from. */
  long teacher = Long.MIN_VALUE;

  @Nullable Evidence evidence;

  /** A burst that has no twin on its own thread. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Leftover(long magnitude, long id, long[][] counts) {
    int thread() {
      return SiteBursts.thread(id);
    }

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
      return new Leftover(magnitude, id, counts);
    }
  }

  void add(SiteTally more) {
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

  static SiteTally read(DataInput in) throws IOException {
    SiteTally tally = new SiteTally();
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

  /** Whether a good part of the largest leftovers is close to one on another thread. */
  boolean turnsUpElsewhere(Evidence evidence) {
    long all = 0;
    long seen = 0;
    for (Leftover ours : largestInBase) {
      all += ours.magnitude();
      if (largestInOther.stream()
          .anyMatch(
              theirs ->
                  theirs.thread() != ours.thread()
                      && evidence.isClose(ours.counts(), 0, theirs.counts(), 0))) {
        seen += ours.magnitude();
      }
    }
    return 4 * seen > all;
  }

  /** The figures of one site on a thread that is matched. */
  static SiteTally of(
      ThreadSites sites,
      ThreadSites.Members site,
      ThreadPairs pairs,
      int[] owners,
      Evidence evidence) {
    SiteTally tally = new SiteTally();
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
