package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.heuristics.internal.training.Example;
import io.prvfuse.heuristics.internal.training.ThreadExamples;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The trees of one place in the program. Each chooses the example that it finds most like a
 * question.
 *
 * <p>Every example is hidden from a quarter of the trees, which can then be tested on it. Whole
 * stretches of a thread are hidden together. A burst is easier to tell from its neighbours in one
 * run than from another run, so hiding single bursts would make the test too easy.
 *
 * <p>No library serves here: Smile and Weka are under the GPL, and XGBoost needs native code.
 */
final class Forest {
  private static final int TREES = 40;
  private static final int FOLDS = 4;
  private static final int STRETCHES = 4 * FOLDS;

  // Examples agree if their targets differ by less than this, and less than a read's jitter.
  private static final double SAME_TARGET = 0.0003;
  private static final double JITTER_COUNTS = 4;

  /** How much more the extra work's rates may scatter than those of whole bursts. */
  private static final double SCATTER_OF_EXTRA_WORK = 3;

  private static final float[] NO_PAIR = {};

  private final List<Example> examples;
  private final int[] counters;
  private final int[] folds;
  private final Tree[] trees = new Tree[TREES];
  private final double leastSize;
  private final double mostSize;

  private final Trend[] trends;

  /** By how much the examples' rates differ from their trends, summed over the counters. */
  private final double scatter;

  /**
   * Grows the trees.
   *
   * @param usualRates by counter; they put counters of any magnitude on one scale
   * @param features those that the trees may use
   * @param sharedWork those of them that are the rates of shared counters of work
   */
  Forest(
      List<Example> examples,
      int[] counters,
      double[] usualRates,
      int[] features,
      int[] sharedWork) {
    this.examples = examples;
    this.counters = counters;
    leastSize = examples.stream().mapToDouble(Example::size).min().orElseThrow();
    mostSize = examples.stream().mapToDouble(Example::size).max().orElseThrow();
    trends =
        Arrays.stream(counters)
            .mapToObj(counter -> new Trend(examples, counter, sharedWork))
            .toArray(Trend[]::new);
    scatter = Arrays.stream(trends).mapToDouble(trend -> trend.scatter).sum();
    folds = folds(examples);
    Tree.TrainingSet training = training(usualRates, features);
    for (int fold = 0; fold < FOLDS; fold++) {
      int hidden = examples.size() == 1 ? -1 : fold;
      int[] shown = IntStream.range(0, folds.length).filter(i -> folds[i] != hidden).toArray();
      for (int tree = fold; tree < TREES; tree += FOLDS) {
        trees[tree] = Tree.grow(training, shown, tree);
      }
    }
  }

  private static int[] folds(List<Example> examples) {
    int[] order = IntStream.range(0, examples.size()).toArray();
    IntArrays.stableSort(
        order, (a, b) -> ThreadExamples.compareByThreadAndTime(examples.get(a), examples.get(b)));
    int stretches = Math.min(order.length, STRETCHES);
    int[] folds = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      folds[order[i]] = i * stretches / order.length % FOLDS;
    }
    return folds;
  }

  private Tree.TrainingSet training(double[] usualRates, int[] usable) {
    float[][] features = new float[examples.get(0).features().length][examples.size()];
    float[][] targets = new float[examples.size()][counters.length];
    float[] tolerance = new float[examples.size()];
    for (int i = 0; i < targets.length; i++) {
      Example example = examples.get(i);
      for (int feature : usable) {
        features[feature][i] = example.features()[feature];
      }
      for (int k = 0; k < counters.length; k++) {
        // The root keeps a few bursts with extreme rates from deciding every cut.
        targets[i][k] = (float) Math.sqrt(example.rate(counters[k]) / usualRates[k]);
      }
      tolerance[i] = (float) (SAME_TARGET + JITTER_COUNTS / example.size());
    }
    return new Tree.TrainingSet(features, usable, targets, tolerance);
  }

  /** The size within the examples' range that is nearest to this one. */
  double nearestSize(double size) {
    return Math.max(leastSize, Math.min(mostSize, size));
  }

  /** The power of the size by which the k-th counter grows. */
  double exponent(int k) {
    return trends[k].exponent;
  }

  List<Example> examples() {
    return examples;
  }

  /** Whether the examples come within a factor of a size. */
  boolean reaches(double size, double factor) {
    return size * factor >= leastSize && size <= mostSize * factor;
  }

  /**
   * The votes of all trees. A tree that cannot tell the question from its pair chooses the pair, so
   * the pair counts whether or not it was drawn for the sample.
   */
  Votes ask(Example question, @Nullable Example pair) {
    Example[] chosen = new Example[TREES];
    for (int tree = 0; tree < TREES; tree++) {
      int nearest =
          trees[tree].nearest(question.features(), pair == null ? NO_PAIR : pair.features());
      chosen[tree] = pair != null && nearest == Tree.PAIR ? pair : examples.get(nearest);
    }
    Votes votes = Votes.of(question, chosen, counters);
    if (pair != null) {
      leanOnPair(votes, question, pair);
    }
    return votes;
  }

  /**
   * Moves the estimates towards what the pair says, weighting both by their precision. The pair is
   * good where its work is near the question's, and the trees are good where they agree.
   */
  private void leanOnPair(Votes votes, Example question, Example pair) {
    double ofTrees = 0;
    for (double spread : votes.spreads()) {
      ofTrees += spread;
    }
    double extra = Math.abs(question.size() - pair.size()) / Math.min(question.size(), pair.size());
    double ofPair = SCATTER_OF_EXTRA_WORK * scatter * extra * question.work();
    double weight = ofTrees == 0 ? 0 : ofTrees * ofTrees / (ofTrees * ofTrees + ofPair * ofPair);
    for (int k = 0; k < counters.length; k++) {
      votes.counts()[k] += weight * (trends[k].fromPair(question, pair) - votes.counts()[k]);
    }
  }

  /** The votes on one of two or more examples, of the trees that never saw it. */
  Votes askHeldOut(int example) {
    Example question = examples.get(example);
    Example[] chosen = new Example[TREES / FOLDS];
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] =
          examples.get(trees[i * FOLDS + folds[example]].nearest(question.features(), NO_PAIR));
    }
    return Votes.of(question, chosen, counters);
  }
}
