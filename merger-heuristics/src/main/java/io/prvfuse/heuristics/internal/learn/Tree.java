package io.prvfuse.heuristics.internal.learn;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * An extremely randomised tree (Geurts, Ernst and Wehenkel, 2006). Each node tries one random cut
 * of each feature, and keeps the cut that best separates the examples' targets. The tree is grown
 * until a leaf's examples agree, and the leaf names one of them.
 */
final class Tree {
  /** What {@link #nearest} gives if the tree cannot tell the question from its pair. */
  static final int PAIR = -1;

  private static final int LEAF = -1;

  // Nodes are numbered depth first, so a node's lower child is the next node.
  private final int[] feature;
  private final float[] cut;

  /** A node's upper child, or a leaf's example. */
  private final int[] link;

  /**
   * The examples that trees are grown from.
   *
   * @param features by feature and then by example
   * @param usable the features that may be cut
   * @param targets by example and then by target
   * @param tolerance by example, the difference in a target that is not worth a cut
   */
  @SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
  record TrainingSet(float[][] features, int[] usable, float[][] targets, float[] tolerance) {}

  private Tree(Grower grown) {
    feature = grown.feature.toIntArray();
    cut = grown.cut.toFloatArray();
    link = grown.link.toIntArray();
  }

  /** Grows a tree from one or more of a training set's examples, which it reorders. */
  static Tree grow(TrainingSet training, int[] examples, long seed) {
    Grower grower = new Grower(training, examples, new SplittableRandom(seed));
    grower.grow();
    return new Tree(grower);
  }

  /**
   * The example that is most like a question, or {@link #PAIR} if the pair is as much like it.
   *
   * @param pair the features of the question's pair; empty if it has none
   */
  int nearest(float[] question, float[] pair) {
    boolean together = pair.length > 0;
    int node = 0;
    while (feature[node] != LEAF) {
      boolean lower = question[feature[node]] <= cut[node];
      together = together && lower == (pair[feature[node]] <= cut[node]);
      node = lower ? node + 1 : link[node];
    }
    return together ? PAIR : link[node];
  }

  private static final class Grower {
    private final IntArrayList feature = new IntArrayList();
    private final FloatArrayList cut = new FloatArrayList();
    private final IntArrayList link = new IntArrayList();
    private final TrainingSet training;
    private final int[] examples;
    private final SplittableRandom random;
    private final double[] sums;
    private final double[] lowerSums;

    Grower(TrainingSet training, int[] examples, SplittableRandom random) {
      this.training = training;
      this.examples = examples;
      this.random = random;
      sums = new double[training.targets[0].length];
      lowerSums = new double[sums.length];
    }

    // A tree may be as deep as it has examples, so the open nodes are kept on a stack of their own.
    void grow() {
      IntArrayList open = IntArrayList.of(0, examples.length, LEAF);
      while (!open.isEmpty()) {
        int parent = open.popInt();
        int end = open.popInt();
        int from = open.popInt();
        int node = feature.size();
        if (parent != LEAF) {
          link.set(parent, node);
        }
        feature.add(LEAF);
        cut.add(0);
        link.add(examples[random.nextInt(from, end)]);
        if (!agree(from, end) && chooseCut(node, from, end)) {
          int middle = partition(node, from, end);
          open.addElements(open.size(), new int[] {middle, end, node, from, middle, LEAF});
        }
      }
    }

    private boolean agree(int from, int end) {
      float[] first = training.targets[examples[from]];
      for (int i = from + 1; i < end; i++) {
        float[] targets = training.targets[examples[i]];
        float tolerance =
            Math.min(training.tolerance[examples[from]], training.tolerance[examples[i]]);
        for (int target = 0; target < first.length; target++) {
          if (Math.abs(targets[target] - first[target]) > tolerance) {
            return false;
          }
        }
      }
      return true;
    }

    private boolean chooseCut(int node, int from, int end) {
      Arrays.fill(sums, 0);
      for (int i = from; i < end; i++) {
        add(examples[i], sums);
      }
      double best = -1;
      int start = random.nextInt(training.usable.length);
      for (int i = 0; i < training.usable.length; i++) {
        // Small nodes have many cuts that are equally good, and no feature may always win the tie.
        int candidate = training.usable[(start + i) % training.usable.length];
        float at = randomCut(training.features[candidate], from, end);
        double gain = Float.isNaN(at) ? -1 : gain(training.features[candidate], at, from, end);
        if (gain >= 0 && gain > best * (1 + 1e-9)) {
          best = gain;
          feature.set(node, candidate);
          cut.set(node, at);
        }
      }
      return feature.getInt(node) != LEAF;
    }

    /** A cut with examples on both sides, or NaN if all have the same value. */
    private float randomCut(float[] values, int from, int end) {
      float least = values[examples[from]];
      float most = least;
      for (int i = from + 1; i < end; i++) {
        float value = values[examples[i]];
        least = value < least ? value : least;
        most = value > most ? value : most;
      }
      if (least == most) {
        return Float.NaN;
      }
      return Math.min(least + (most - least) * random.nextFloat(), Math.nextDown(most));
    }

    /** By how much a cut lowers the targets' squared deviations. */
    private double gain(float[] values, float at, int from, int end) {
      Arrays.fill(lowerSums, 0);
      int lower = 0;
      for (int i = from; i < end; i++) {
        if (values[examples[i]] <= at) {
          add(examples[i], lowerSums);
          lower++;
        }
      }
      int upper = end - from - lower;
      double squares = 0;
      for (int target = 0; target < sums.length; target++) {
        double gap = lowerSums[target] / lower - (sums[target] - lowerSums[target]) / upper;
        squares += gap * gap;
      }
      return squares * lower * upper;
    }

    private void add(int example, double[] into) {
      float[] targets = training.targets[example];
      for (int target = 0; target < into.length; target++) {
        into[target] += targets[target];
      }
    }

    private int partition(int node, int from, int end) {
      float[] values = training.features[feature.getInt(node)];
      int middle = from;
      for (int i = from; i < end; i++) {
        int example = examples[i];
        if (values[example] <= cut.getFloat(node)) {
          examples[i] = examples[middle];
          examples[middle++] = example;
        }
      }
      return middle;
    }
  }
}
