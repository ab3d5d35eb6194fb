package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.heuristics.internal.heads.Hashes;
import io.prvfuse.heuristics.internal.learn.Estimate;
import io.prvfuse.heuristics.internal.learn.RunModel;
import io.prvfuse.heuristics.internal.training.Example;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Asks one run about the parts of one base thread, a part at a time. Counters are given by their
 * index in that run.
 */
final class PartEstimates {
  private final RunModels models;
  private final BurstColumns base;
  private final int anchor;
  private final int instructions;
  private final boolean zeroIsNoWork;
  private final @Nullable Estimate[] known;
  private @Nullable RunModel byAnchor;
  private @Nullable RunModel byTime;

  private int burst = -1;
  private Part part = Part.HEAD;
  private @Nullable BurstColumns source;
  private int sourceBurst;
  private @Nullable RunModel model;
  private @Nullable Example question;
  private @Nullable Example pair;
  private long site;
  private long size;
  private long pairSize;

  PartEstimates(RunModels models, BurstColumns base, Run baseRun) {
    this.models = models;
    this.base = base;
    anchor = baseRun.counterIndex(models.anchor);
    instructions = CounterKind.INSTRUCTIONS.indexIn(baseRun.counters());
    zeroIsNoWork = CounterKind.of(models.anchor) == CounterKind.INSTRUCTIONS;
    known = new Estimate[models.run.run().counters().size()];
  }

  /** Turns to a part, whose pair is a burst of a source thread if that is not null. */
  void turnTo(int newBurst, Part newPart, @Nullable BurstColumns newSource, int newSourceBurst) {
    burst = newBurst;
    part = newPart;
    source = newSource;
    sourceBurst = newSourceBurst;
    model = null;
    site = 0;
    if (question != null) {
      question = null;
      pair = null;
      Arrays.fill(known, null);
    }
  }

  /** The base's counter that measures the part's work, or -1 if only the time can. */
  int measure() {
    long count = anchor < 0 ? -1 : base.count(anchor, burst, part);
    // Most bursts do no floating-point work, for example, so such a 0 says nothing of their size.
    return count > 0 || (count == 0 && zeroIsNoWork) ? anchor : -1;
  }

  /** A key that the thread's heads of one site share if their sizes are within a factor of two. */
  long kindOfHead(int head) {
    long work = anchor < 0 ? 0 : base.count(anchor, head, Part.HEAD);
    int size =
        work > 0
            ? Long.numberOfLeadingZeros(work)
            : -Long.numberOfLeadingZeros(base.usefulNs(head, Part.HEAD));
    return Hashes.of(
        (long) base.calls.site[head] << Integer.SIZE | base.calls.site[head + 1], size);
  }

  /** Whether the part and its pair both have an anchor, and those differ by more than a share. */
  boolean isScalable(double share) {
    if (source == null || measure() < 0) {
      return false;
    }
    double ofPair = (double) model().ofRun(source).size(sourceBurst, part);
    return ofPair > 0
        && Math.abs((double) base.count(anchor, burst, part) - ofPair) > share * ofPair;
  }

  /** Whether the run measured a counter at the part's own site. */
  boolean knowsSite(int counter) {
    return model().knowsSite(counter, model().ofBase(base).site(burst, part));
  }

  /** The best estimate, or null if the run has no burst with the counter. */
  @Nullable Estimate estimate(int counter) {
    RunModel model = model();
    if (!model.knows(counter)) {
      return null;
    }
    if (question == null) {
      question = model.ofBase(base).question(burst, part);
      if (source != null && model.ofRun(source).size(sourceBurst, part) > 0) {
        pair = model.ofRun(source).withCounts(sourceBurst, part);
      }
    }
    return model.estimate(counter, question, pair, known).atMost(mostPossible(counter));
  }

  /** What the reader would still believe of a counter, on the part's instructions. */
  private double mostPossible(int counter) {
    String name = models.run.run().counters().get(counter).name();
    double executed = instructions < 0 ? 0 : (double) base.count(instructions, burst, part);
    return CounterKind.of(name).mostFor(executed);
  }

  /** What a value that was measured on the part's confirmed pair says of the base. */
  Estimate fromConfirmed(int counter, double value) {
    RunModel model = model();
    if (site == 0) {
      site = model.ofBase(base).site(burst, part);
      size = model.ofBase(base).size(burst, part);
      pairSize = source == null ? 0 : model.ofRun(source).size(sourceBurst, part);
    }
    return model.fromConfirmed(counter, site, (double) size, (double) pairSize, value);
  }

  private RunModel model() {
    if (model == null) {
      model = chooseModel();
    }
    return model;
  }

  private RunModel chooseModel() {
    if (measure() >= 0) {
      byAnchor = byAnchor == null ? models.byAnchor() : byAnchor;
      return byAnchor;
    }
    byTime = byTime == null ? models.byTime() : byTime;
    return byTime;
  }
}
