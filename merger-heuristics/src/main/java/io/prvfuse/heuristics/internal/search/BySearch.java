package io.prvfuse.heuristics.internal.search;

import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.Scorer;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/**
 * Proposes twins for the heads whose pairs do not agree closely. At each site, a {@link Search}
 * looks among the other run's heads that are as loosely held.
 */
public final class BySearch {
  private static final int NONE = ThreadPairs.NONE;

  /** The sites at which a search found nothing, and is not repeated. */
  private final BitSet barren = new BitSet();

  /** Searches the sites that have loose heads. */
  public void propose(
      Evidence evidence, Scorer scorer, Assignment picks, Stage stage, Candidates table) {
    Sides sides = evidence.sides;
    long[] ours = evidence.leading(sides.base);
    long[] theirs = evidence.leading(sides.other);
    BitSet loose = looseHeads(evidence, picks, ours.length);
    BitSet sites = new BitSet();
    loose.stream().forEach(a -> sites.set(sides.siteOf(a).index()));
    sites.andNot(barren);
    for (Sides.Members site : sites.stream().mapToObj(sides.sites::get).toList()) {
      judgeTogether(site, evidence, picks, loose);
      int[] wanted = filter(site.base(), a -> ours[a] > 0 && loose.get(a));
      int[] offered =
          filter(
              site.other(),
              b -> theirs[b] > 0 && (picks.owner[b] == NONE || loose.get(picks.owner[b])));
      // One or two equal outliers on a thread are more likely interruptions than tasks.
      if (wanted.length >= (stage == Stage.MOVED ? 1 : Tuning.FEWEST_SAMPLES)
          && offered.length > 0) {
        int[] places = expectedPlaces(sides, site, picks, wanted);
        int rows = table.size();
        new Search(evidence, scorer, wanted, offered, site, places).propose(stage, table);
        barren.set(site.index(), table.size() == rows);
      }
    }
  }

  private static BitSet looseHeads(Evidence evidence, Assignment picks, int heads) {
    BitSet loose = new BitSet();
    for (int a = 0; a < heads; a++) {
      if (picks.pair[a] == NONE || !(picks.isFind(a) || evidence.isClose(a, picks.pair[a]))) {
        loose.set(a);
      }
    }
    return loose;
  }

  /**
   * Lets a site's pairs vouch for each other. Where few are close, luck may have made those. Where
   * many are, a pair that merely agrees is the same work and a little more.
   */
  private static void judgeTogether(
      Sides.Members site, Evidence evidence, Assignment picks, BitSet loose) {
    int[] open = filter(site.base(), loose::get);
    if (site.base().length - open.length < Tuning.SOUND_SHARE * site.base().length) {
      Arrays.stream(filter(site.base(), a -> !picks.isFind(a))).forEach(loose::set);
      return;
    }
    int[] agreeing =
        filter(
            open,
            a -> picks.pair[a] != NONE && evidence.verdict(a, picks.pair[a]) == Status.CONFIRMED);
    if (2 * agreeing.length >= open.length) {
      Arrays.stream(agreeing).forEach(loose::clear);
    }
  }

  private static int[] filter(int[] heads, IntPredicate test) {
    IntArrayList kept = new IntArrayList();
    for (int head : heads) {
      if (test.test(head)) {
        kept.add(head);
      }
    }
    return kept.toIntArray();
  }

  /** A head is expected where its present pair is, or else just after its predecessor's. */
  private static int[] expectedPlaces(
      Sides sides, Sides.Members site, Assignment picks, int[] wanted) {
    int[] expected = new int[wanted.length];
    boolean even = site.base().length == site.other().length;
    int place = -1;
    for (int k = 0, next = 0; next < wanted.length; k++) {
      int a = site.base()[k];
      int b = picks.pair[a];
      place = even || b == NONE || !sides.sameSite(a, b) ? place + 1 : sides.placeInSite(b);
      if (a == wanted[next]) {
        expected[next++] = Math.min(place, site.other().length - 1);
      }
    }
    return expected;
  }
}
