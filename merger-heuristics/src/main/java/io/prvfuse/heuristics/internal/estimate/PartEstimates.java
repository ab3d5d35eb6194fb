package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.heuristics.internal.inputs.AnchorChoice;
import io.prvfuse.heuristics.internal.learn.Estimate;
import io.prvfuse.heuristics.internal.learn.Example;
import io.prvfuse.heuristics.internal.learn.Teacher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Asks one run about the parts of one base thread, a part at a time. Counters are given by their
 * index in that run.
 */
final class PartEstimates {
  private final Teachers teachers;
  private final BurstColumns base;
  private final int anchor;
  private final boolean zeroIsNoWork;
  private final @Nullable Estimate[] known;
  private @Nullable Teacher byAnchor;
  private @Nullable Teacher byTime;

  private int burst = -1;
  private Part part = Part.HEAD;
  private @Nullable BurstColumns source;
  private int sourceBurst;
  private @Nullable Teacher teacher;
  private @Nullable Example question;
  private @Nullable Example pair;
  private long site;
  private long size;
  private long pairSize;

  PartEstimates(Teachers teachers, BurstColumns base, int anchor) {
    this.teachers = teachers;
    this.base = base;
    this.anchor = anchor;
    zeroIsNoWork = teachers.anchor.equals(AnchorChoice.INSTRUCTIONS);
    known = new Estimate[teachers.run.run().counters().size()];
  }

  /** Turns to a part, whose pair is a burst of a source thread if that is not null. */
  void turnTo(int newBurst, Part newPart, @Nullable BurstColumns newSource, int newSourceBurst) {
    burst = newBurst;
    part = newPart;
    source = newSource;
    sourceBurst = newSourceBurst;
    teacher = null;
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

  /** The best estimate, or null if the run has no burst with the counter. */
  @Nullable Estimate estimate(int counter) {
    Teacher teacher = teacher();
    if (!teacher.knows(counter)) {
      return null;
    }
    if (question == null) {
      question = teacher.ofBase(base).question(burst, part);
      if (source != null && teacher.ofRun(source).size(sourceBurst, part) > 0) {
        pair = teacher.ofRun(source).withCounts(sourceBurst, part);
      }
    }
    return teacher.estimate(counter, question, pair, known);
  }

  /** What a value that was measured on the part's confirmed pair says of the base. */
  Estimate fromConfirmed(int counter, long value) {
    Teacher teacher = teacher();
    if (site == 0) {
      site = teacher.ofBase(base).site(burst, part);
      size = teacher.ofBase(base).size(burst, part);
      pairSize = source == null ? 0 : teacher.ofRun(source).size(sourceBurst, part);
    }
    return teacher.fromConfirmed(counter, site, (double) size, (double) pairSize, (double) value);
  }

  private Teacher teacher() {
    if (teacher == null) {
      teacher = chooseTeacher();
    }
    return teacher;
  }

  private Teacher chooseTeacher() {
    if (measure() >= 0) {
      byAnchor = byAnchor == null ? teachers.byAnchor() : byAnchor;
      return byAnchor;
    }
    byTime = byTime == null ? teachers.byTime() : byTime;
    return byTime;
  }
}
