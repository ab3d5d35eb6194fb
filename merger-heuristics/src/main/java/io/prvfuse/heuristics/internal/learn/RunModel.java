package io.prvfuse.heuristics.internal.learn;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.training.Example;
import io.prvfuse.heuristics.internal.training.ThreadExamples;
import io.prvfuse.heuristics.internal.training.ThreadExamples.Columns;
import io.prvfuse.heuristics.internal.training.TrainingSample;
import io.prvfuse.heuristics.internal.training.TrainingSample.Drawn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is learnt from one run about the base's bursts. It has the counters that both share and its
 * own side by side, so it shows how the latter follow from the former. Safe for several threads.
 *
 * <p>Counters are given by their index in that run.
 */
public final class RunModel {
  private static final int MOST_EXAMPLES = 24_000;
  private static final int MOST_EXAMPLES_OF_ALL_RUNS = 120_000;

  // What the extra work of a confirmed pair adds, in multiples of the counter's high rate. It may
  // take counts away too, since it is the balance of some work more and some less.
  private static final double MOST_OF_EXTRA_WORK = 1.5;
  private static final double LEAST_OF_EXTRA_WORK = -0.5;

  private final Run run;
  private final Columns inBase;
  private final Columns inRun;
  private final List<Drawn> sample;
  private final LookAlikes lookAlikes;
  private final AtomicReferenceArray<@Nullable Variation> variation;

  /** For each counter, those that are learnt together with it. */
  private final List<Group> groups = new ArrayList<>();

  private final int[] firstOfGroup;

  /** By the first counter of each group. */
  private final Map<Integer, CounterModel> models = new ConcurrentHashMap<>();

  /** The high rate is one that nine bursts in ten stay under. */
  private record Variation(RunToRunNoise noise, double highRate) {}

  /**
   * Counters share their trees if the same examples have them, which differs where sets rotate.
   * Noisy counters are kept apart, since their noise would decide the cuts for the others.
   */
  private record Group(BitSet examples, boolean noisy, boolean shared) {}

  /**
   * Draws the run's sample. The run may be the base itself.
   *
   * @param threads those of the run to learn from
   * @param anchor a counter of both runs that measures the work, or empty for the time
   * @param confirmed the bursts of a thread of the run that are the source of a confirmed pair
   */
  public RunModel(
      Run base,
      Run run,
      List<ThreadId> threads,
      String anchor,
      Function<ThreadId, BitSet> confirmed,
      int runsInMerge) {
    this.run = run;
    List<String> shared =
        run.counters().stream()
            .map(Counter::name)
            .filter(name -> !name.equals(anchor) && base.counterIndex(name) >= 0)
            .toList();
    inBase = columns(base, anchor, shared);
    inRun = columns(run, anchor, shared);
    sample =
        TrainingSample.of(
            run,
            threads,
            inRun,
            confirmed,
            Math.min(MOST_EXAMPLES, MOST_EXAMPLES_OF_ALL_RUNS / runsInMerge));
    lookAlikes =
        new LookAlikes(
            sample.stream().map(Drawn::example).toList(), run.counters(), inRun.anchor() >= 0);
    variation = new AtomicReferenceArray<>(run.counters().size());
    firstOfGroup = new int[run.counters().size()];
    for (int counter = 0; counter < run.counters().size(); counter++) {
      boolean isShared = base.counterIndex(run.counters().get(counter).name()) >= 0;
      Group group =
          new Group(examplesWith(counter), lookAlikes.tolerance(counter) == null, isShared);
      groups.add(group);
      firstOfGroup[counter] = groups.indexOf(group);
    }
  }

  private static Columns columns(Run run, String anchor, List<String> others) {
    return new Columns(
        run.counterIndex(anchor), others.stream().mapToInt(run::counterIndex).toArray());
  }

  private BitSet examplesWith(int counter) {
    BitSet examples = new BitSet();
    for (int i = 0; i < sample.size(); i++) {
      examples.set(i, sample.get(i).example().counts()[counter] != BurstTable.MISSING);
    }
    return examples;
  }

  /** Two threads may both work it out at first, and get the same. */
  private Variation variation(int counter) {
    Variation known = variation.get(counter);
    if (known == null) {
      double[] rates =
          groups.get(counter).examples.stream()
              .mapToDouble(i -> sample.get(i).example().rate(counter))
              .sorted()
              .toArray();
      double high = rates.length == 0 ? 0 : rates[(int) Math.ceil(0.9 * (rates.length - 1))];
      known = new Variation(new RunToRunNoise(lookAlikes, counter), high);
      variation.set(counter, known);
    }
    return known;
  }

  /** A thread of the base, as questions. */
  public ThreadExamples ofBase(BurstColumns bursts) {
    return new ThreadExamples(bursts, inBase);
  }

  /** A thread of the run, as examples. */
  public ThreadExamples ofRun(BurstColumns bursts) {
    return new ThreadExamples(bursts, inRun);
  }

  /** Whether some example has a counter. */
  public boolean knows(int counter) {
    return !groups.get(counter).examples.isEmpty();
  }

  /** Whether some example at a site has a counter. */
  public boolean knowsSite(int counter, long site) {
    return knows(counter) && model(counter).hasExamplesAt(site);
  }

  /**
   * What a value that this run measured on a confirmed pair says of the base. Even there the
   * anchors differ a little, and the extra instructions may be of another kind than the rest.
   *
   * @param pairSize the pair's anchor; 0 if it has none
   */
  public Estimate fromConfirmed(
      int counter, long site, double size, double pairSize, double value) {
    Margin noise = noise(counter, site, size, value);
    if (pairSize <= 0 || inRun.anchor() < 0) {
      return Estimate.of(value, noise);
    }
    double rate = value / pairSize;
    double ofExtraWork = (size - pairSize) * Math.max(rate, variation(counter).highRate);
    double one = value + MOST_OF_EXTRA_WORK * ofExtraWork;
    double other = value + LEAST_OF_EXTRA_WORK * ofExtraWork;
    return new Estimate(
        rate * size,
        Math.min(one, other) - noise.bound(),
        Math.max(one, other) + noise.bound(),
        noise.mean());
  }

  private Margin noise(int counter, long site, double size, double value) {
    return variation(counter).noise.of(site, size, inRun.anchor() < 0 ? 1 : size, value);
  }

  /**
   * Estimates a counter that the model {@link #knows}.
   *
   * @param known the estimates for this question so far, by counter; it gains those that come along
   */
  public Estimate estimate(
      int counter, Example question, @Nullable Example pair, @Nullable Estimate[] known) {
    if (known[counter] == null) {
      model(counter).estimate(question, pair, known);
    }
    Estimate estimate = Objects.requireNonNull(known[counter]);
    Margin noise = noise(counter, question.site(), question.size(), estimate.count());
    return estimate.widened(noise);
  }

  private CounterModel model(int counter) {
    int first = firstOfGroup[counter];
    CounterModel model = models.get(first);
    return model != null ? model : models.computeIfAbsent(first, this::learn);
  }

  private CounterModel learn(int first) {
    Group group = groups.get(first);
    int[] counters =
        IntStream.range(0, groups.size())
            .filter(counter -> firstOfGroup[counter] == first)
            .toArray();
    List<Drawn> examples = group.examples.stream().mapToObj(sample::get).toList();
    int[] features =
        IntStream.range(0, inRun.features()).filter(feature -> helps(feature, group)).toArray();
    int firstShared = inRun.features() - inRun.others().length;
    int[] sharedWork =
        Arrays.stream(features)
            .filter(feature -> feature >= firstShared)
            .filter(feature -> lookAlikes.tolerance(inRun.others()[feature - firstShared]) != null)
            .toArray();
    return new CounterModel(
        examples,
        counters,
        new CounterModel.Features(features, sharedWork, inRun.anchor() >= 0, group.noisy),
        run.workspace().threads());
  }

  private boolean helps(int feature, Group group) {
    if (feature == ThreadExamples.PACE) {
      // Beside an anchor, the time tells of stalls and misses, and only blurs the counters of work.
      return group.noisy || inRun.anchor() < 0;
    }
    // A shared counter is estimated only where the base lacks it, and then cannot be asked for.
    int shared = feature - (inRun.features() - inRun.others().length);
    return shared < 0
        || !group.shared
        || !groups.get(inRun.others()[shared]).examples.equals(group.examples);
  }
}
