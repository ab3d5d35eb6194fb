package io.prvfuse.heuristics.internal.search;

import io.prvfuse.api.Stage;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.FalseDiscoveryRate;
import io.prvfuse.heuristics.internal.evidence.Scorer;
import io.prvfuse.heuristics.internal.heads.Heads;
import io.prvfuse.heuristics.internal.heads.Quantiles;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The search at one site, near where the order of its heads puts each twin.
 *
 * <p>The decoy is the same search among the base's own other heads, where no twin can be. Only what
 * scores higher than luck explains is proposed. A pilot on a few heads chooses the {@link Window},
 * which is bounded, so the time is linear.
 */
final class Search {
  private final Evidence evidence;
  private final IntFunction<Scorer.OfHead> likelihoods;
  private final Pool wanted;
  private final Pool offered;

  /** For each wanted head, the place in the other run's site where its twin is expected. */
  private final int[] expected;

  /** For each place in that site, the nearest place among the offered heads. */
  private final int[] nearestOffered;

  /** How much it says at this site that the message sizes are the same. */
  private final double sameSizes;

  /** The pilot's heads are tried in every window, so what is worked out for them is kept. */
  private final Int2ObjectOpenHashMap<Seeker> seekers = new Int2ObjectOpenHashMap<>();

  /**
   * What scores one wanted head's candidates.
   *
   * @param hopelessFrom the size of a window in which not even its twin would stand out, as holds
   *     for most short heads
   */
  private record Seeker(Scorer.OfHead likelihood, double hopelessFrom) {}

  /** Some heads of one run, with their leading counter and their regions side by side. */
  @SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
  private record Pool(Heads heads, int[] members, long[] leading, long[] region) {
    Pool(Evidence evidence, Heads heads, int[] members) {
      this(
          heads,
          members,
          Heads.select(evidence.leading(heads), members),
          Heads.select(heads.region, members));
    }
  }

  /**
   * Where to look.
   *
   * @param shift how far the order is shifted, as in traces that were cut at other times
   * @param radius how widely it is shuffled
   * @param withinRegion whether only between two collectives, as when tasks recur in every step
   */
  private record Window(int shift, int radius, boolean withinRegion) {}

  /** Hears of the candidates in a window, by their place in the pool. */
  private interface Visitor {
    void candidate(int place, double score);
  }

  /** Takes the loose heads of both runs, and where in its site each of the base's is expected. */
  Search(
      Evidence evidence,
      Scorer scorer,
      int[] inBase,
      int[] inOther,
      Sides.Members site,
      int[] expected) {
    this.evidence = evidence;
    likelihoods = scorer.among(inBase);
    wanted = new Pool(evidence, evidence.sides.base, inBase);
    offered = new Pool(evidence, evidence.sides.other, inOther);
    this.expected = expected;
    nearestOffered = new int[site.other().length];
    for (int place = 0, at = 0; place < nearestOffered.length; place++) {
      at += at < inOther.length - 1 && inOther[at] < site.other()[place] ? 1 : 0;
      nearestOffered[place] = at;
    }
    int[] sample = Quantiles.sample(wanted.members.length - 1, Tuning.PILOT);
    long equal = Arrays.stream(sample).filter(i -> sameSizes(i, wanted, i + 1)).count();
    sameSizes = (sample.length + 1.0) / (equal + 1.0);
  }

  void propose(Stage stage, Candidates table) {
    Window window = chooseWindow();
    if (window == null) {
      return;
    }
    FalseDiscoveryRate luck = luck(Quantiles.sample(expected.length, Tuning.SEARCH_SAMPLE), window);
    IntArrayList places = new IntArrayList();
    DoubleArrayList scores = new DoubleArrayList();
    for (int i = 0; i < expected.length && Double.isFinite(luck.leastScore()); i++) {
      places.clear();
      scores.clear();
      scan(
          i,
          window,
          offered,
          (place, score) -> {
            places.add(place);
            scores.add(score);
          });
      double best = 0;
      for (int k = 0; k < scores.size(); k++) {
        best = Math.max(best, scores.getDouble(k));
      }
      // The runners-up are proposed too. They may win once others are assigned, or else are rivals.
      for (int k = 0; k < places.size() && best >= luck.leastScore(); k++) {
        double score = scores.getDouble(k);
        if (score * Tuning.RUNNER_UP >= best
            && (stage == Stage.MOVED || isNear(i, places.getInt(k)))) {
          int b = offered.members[places.getInt(k)];
          double chance = score >= luck.leastScore() ? luck.rate() : 1;
          table.addFind(wanted.members[i], b, stage, Tuning.FOUND, chance);
        }
      }
    }
  }

  /** Whether a candidate is reached without passing many more pairs that hold than loose ones. */
  private boolean isNear(int head, int place) {
    int loose = Math.abs(place - nearestOffered[expected[head]]);
    int all = Math.abs(shift(head, place));
    return all <= Tuning.MOST_PASSED + 2L * loose;
  }

  /** How far in its site an offered head is from where a head's twin is expected. */
  private int shift(int head, int place) {
    return evidence.sides.placeInSite(offered.members[place]) - expected[head];
  }

  /** The narrowest window in which the pilot finds nearly as much as in any. */
  private @Nullable Window chooseWindow() {
    int[] pilot = Quantiles.sample(expected.length, Tuning.PILOT);
    int shift = Tuning.SHIFTED_ORDER ? commonestShift(pilot) : 0;
    // A shift alone may explain the order, and then no head has a rival.
    Window chosen = new Window(shift, 0, false);
    double most = shift == 0 ? 0 : luck(pilot, chosen).netFinds();
    for (int radius = 1; radius <= Tuning.WIDEST_SEARCH; radius *= Tuning.WIDENING) {
      for (Window window :
          Stream.of(
                  new Window(0, radius, false),
                  // A window that holds the shift already need not move.
                  new Window(Math.abs(shift) > radius / 2 ? shift : 0, radius, false),
                  new Window(0, radius, Tuning.WITHIN_REGION))
              .distinct()
              .toList()) {
        double finds = luck(pilot, window).netFinds();
        if (finds > Tuning.WORTH_WIDENING * most) {
          most = finds;
          chosen = window;
        }
      }
      if (radius >= offered.members.length || Tuning.WORTH_WIDENING * most >= pilot.length) {
        break;
      }
    }
    return most > 0 ? chosen : null;
  }

  /** The distance at which the best candidates of all lie densest. */
  private int commonestShift(int[] pilot) {
    Window everywhere = new Window(0, offered.members.length, false);
    int[] distances = new int[pilot.length];
    double[] best = new double[pilot.length];
    for (int k = 0; k < pilot.length; k++) {
      int at = k;
      scan(
          pilot[k],
          everywhere,
          offered,
          (place, score) -> {
            distances[at] = score > best[at] ? shift(pilot[at], place) : distances[at];
            best[at] = Math.max(best[at], score);
          });
    }
    IntArrays.quickSort(distances);
    int span = Math.max(1, pilot.length / Tuning.WIDENING);
    int densest = 0;
    for (int k = 1; k + span < distances.length; k++) {
      if (distances[k + span] - distances[k] < distances[densest + span] - distances[densest]) {
        densest = k;
      }
    }
    return distances.length > span ? distances[densest + span / 2] : 0;
  }

  private FalseDiscoveryRate luck(int[] heads, Window window) {
    double[] targets = new double[heads.length];
    double[] decoys = new double[heads.length];
    double tried = 0;
    double triedByDecoy = 0;
    for (int k = 0; k < heads.length; k++) {
      int at = k;
      tried += scan(heads[k], window, offered, (place, score) -> keepBest(targets, at, score));
      triedByDecoy += scan(heads[k], window, wanted, (place, score) -> keepBest(decoys, at, score));
    }
    return FalseDiscoveryRate.of(
        DoubleArrayList.wrap(targets),
        DoubleArrayList.wrap(decoys),
        Math.max(1, tried / Math.max(1, triedByDecoy)),
        Tuning.MOST_LUCK_OF_SEARCH);
  }

  private static void keepBest(double[] best, int at, double score) {
    best[at] = Math.max(best[at], score);
  }

  /**
   * Scores the candidates in one head's window, and gives the window's size. A score allows for
   * that size. In its own pool, the head itself is left out.
   */
  private int scan(int head, Window window, Pool pool, Visitor visitor) {
    boolean decoy = pool.members == wanted.members;
    int shifted = Math.max(0, Math.min(nearestOffered.length - 1, expected[head] + window.shift));
    int centre = decoy ? head : nearestOffered[shifted];
    int radius = decoy ? Math.max(1, window.radius) : window.radius;
    int from = Math.max(0, centre - radius);
    int end = Math.min(pool.members.length, centre + radius + 1);
    long region = wanted.region[head];
    // The heads of one region lie together, or nearly so where they are of several threads.
    while (from < end && isOutside(window, region, pool, from)) {
      from++;
    }
    while (from < end && isOutside(window, region, pool, end - 1)) {
      end--;
    }
    int size = Math.max(0, end - from - (decoy ? 1 : 0));
    long value = wanted.leading[head];
    long reach = evidence.reach(value);
    Seeker seeker = seekers.get(head);
    int place = from - 1;
    while (seeker == null || seeker.hopelessFrom > size) {
      place = nextWithin(pool.leading, place + 1, end, value, reach);
      if (place >= end) {
        break;
      }
      if ((decoy && place == head) || isOutside(window, region, pool, place)) {
        continue;
      }
      seeker = seeker == null ? newSeeker(head) : seeker;
      double ratio = seeker.hopelessFrom > size ? ratio(head, seeker.likelihood, pool, place) : 0;
      // Evidence that makes a pair no likelier than any other is no find.
      if (ratio > 1) {
        visitor.candidate(place, ratio / size);
      }
    }
    return size;
  }

  private static boolean isOutside(Window window, long region, Pool pool, int place) {
    return window.withinRegion && pool.region[place] != region;
  }

  private static int nextWithin(long[] values, int from, int end, long value, long reach) {
    int place = from;
    while (place < end && Math.abs(values[place] - value) > reach) {
      place++;
    }
    return place;
  }

  private Seeker newSeeker(int head) {
    int a = wanted.members[head];
    Scorer.OfHead likelihood = likelihoods.apply(a);
    Seeker seeker =
        new Seeker(
            likelihood, likelihood.ratio(wanted.heads.counts, a) * sameSizes * Tuning.RUNNER_UP);
    if (seekers.size() < 2 * Tuning.PILOT) {
      seekers.put(head, seeker);
    }
    return seeker;
  }

  /**
   * A counter that is a few percent off may yet turn out to be noisy, so only more rules one out.
   */
  private double ratio(int head, Scorer.OfHead likelihood, Pool pool, int place) {
    int candidate = pool.members[place];
    return evidence.isOffBy(Tuning.MOST_NOISE, wanted.members[head], pool.heads.counts, candidate)
        ? 0
        : (sameSizes(head, pool, place) ? 0.5 + 0.5 * sameSizes : 0.5)
            * likelihood.ratio(pool.heads.counts, candidate);
  }

  private boolean sameSizes(int head, Pool pool, int place) {
    return !Tuning.SIZES_IN_SEARCH
        || wanted
            .heads
            .messages()
            .sameSizes(wanted.members[head], pool.heads.messages(), pool.members[place]);
  }
}
