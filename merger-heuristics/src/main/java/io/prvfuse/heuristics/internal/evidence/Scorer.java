package io.prvfuse.heuristics.internal.evidence;

import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.heads.Heads;
import io.prvfuse.heuristics.internal.heads.Quantiles;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a pair one number: how much likelier its evidence is for the same work than for another
 * head of that site. To the rough {@link Likeness} it adds how exactly the counts agree.
 *
 * <p>Each counter gives a factor. A difference is taken to follow a Cauchy distribution, whose
 * width is the counter's noise for the same work, and for another head the spread of the site's
 * values near this one. So a counter says nothing where many heads have the same value, and little
 * if it is noisy. Since any one counter may be off, no factor is below a half.
 */
public final class Scorer implements Assignment.Score {
  final Evidence evidence;
  private final Likeness likeness;
  private final CounterNoise[] counters;

  /** By site, each counter's distribution, once it is needed. */
  private final Quantiles[] @Nullable [] values;

  /** A head's rows follow each other. */
  private @Nullable OfHead last;

  /** The likelihood ratio of one base head with any head of its site. */
  public final class OfHead {
    private final int a;
    private final long[] own = new long[counters.length];
    private final double[] noise = new double[counters.length];
    private final double[] spread = new double[counters.length];

    private OfHead(int a, Quantiles[] ofSite) {
      this.a = a;
      for (int i = 0; i < counters.length; i++) {
        long value = evidence.sides.base.counts[counters[i].index()][a];
        own[i] = value;
        noise[i] = counters[i].typicalDifference(value);
        spread[i] = value < 0 ? 0 : ofSite[i].spreadNear(value);
      }
    }

    /** The candidate may be of the base itself, to measure luck. */
    public double ratio(long[][] counts, int candidate) {
      double ratio = 1;
      for (int i = 0; i < counters.length; i++) {
        long theirs = counts[counters[i].index()][candidate];
        if (spread[i] > noise[i] && theirs >= 0) {
          double difference = (double) (own[i] - theirs);
          ratio *= 0.5 + 0.5 * cauchy(difference, noise[i]) / cauchy(difference, spread[i]);
        }
      }
      return ratio;
    }
  }

  public Scorer(Evidence evidence, Likeness likeness) {
    this.evidence = evidence;
    this.likeness = likeness;
    counters = evidence.counters;
    values = new Quantiles[evidence.sides.sites.size()][];
  }

  /** The score in bits. */
  @Override
  public double of(int a, int b) {
    if (last == null || last.a != a) {
      last = ofHead(a);
    }
    return likeness.bits(a, b) + bits(last.ratio(evidence.sides.other.counts, b));
  }

  /** A scorer for each counter that checks the pairs. */
  List<Scorer> ofEachCounter() {
    return evidence.ofEachCounter().stream().map(alone -> new Scorer(alone, likeness)).toList();
  }

  public OfHead ofHead(int a) {
    Sides.Members site = evidence.sides.siteOf(a);
    Quantiles[] known = values[site.index()];
    if (known == null) {
      known = distributions(site.base());
      values[site.index()] = known;
    }
    return new OfHead(a, known);
  }

  /** As {@link #ofHead}, where a wrong candidate can only be like one of some heads. */
  public IntFunction<OfHead> among(int[] heads) {
    Quantiles[] ofHeads = distributions(heads);
    return a -> new OfHead(a, ofHeads);
  }

  private static double bits(double ratio) {
    return Math.log(ratio) / Math.log(2);
  }

  private Quantiles[] distributions(int[] heads) {
    int[] sample = Quantiles.sample(heads, Tuning.SAMPLE);
    return Stream.of(counters)
        .map(counter -> Heads.select(evidence.sides.base.counts[counter.index()], sample))
        .map(Quantiles::of)
        .toArray(Quantiles[]::new);
  }

  private static double cauchy(double difference, double width) {
    return width / (width * width + difference * difference);
  }
}
