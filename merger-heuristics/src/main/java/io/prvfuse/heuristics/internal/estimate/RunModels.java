package io.prvfuse.heuristics.internal.estimate;

import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.heuristics.internal.fuse.MatchedRun;
import io.prvfuse.heuristics.internal.inputs.MergeInputs;
import io.prvfuse.heuristics.internal.inputs.MergeSettings;
import io.prvfuse.heuristics.internal.inputs.NumberedRun;
import io.prvfuse.heuristics.internal.learn.RunModel;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The two models of one run: by the anchor, and by the time for bursts that have no anchor. Each
 * costs a pass over the sample, so it is set up when it is first needed.
 */
final class RunModels {
  final NumberedRun run;

  /** The counter that measures the work in both runs, or empty. */
  final String anchor;

  private final Run base;
  private final int runs;
  private final List<ThreadId> threads;
  private final Function<ThreadId, BitSet> confirmed;
  private @Nullable RunModel byAnchor;
  private @Nullable RunModel byTime;

  private RunModels(
      MergeInputs inputs,
      NumberedRun run,
      List<ThreadId> threads,
      String anchor,
      Function<ThreadId, BitSet> confirmed) {
    base = inputs.base().run();
    runs = inputs.others().size() + 1;
    this.run = run;
    this.threads = threads;
    this.anchor = anchor;
    this.confirmed = confirmed;
  }

  /** The base is the training set for its own holes, as where counter sets rotate. */
  static RunModels ofBase(MergeInputs inputs, List<ThreadId> sample, MergeSettings settings) {
    Run base = inputs.base().run();
    String anchor = settings.anchor().measureOfWork(base, "");
    return new RunModels(inputs, inputs.base(), sample, anchor, thread -> new BitSet());
  }

  static RunModels of(
      MatchedRun matched, MergeInputs inputs, List<ThreadId> sample, MergeSettings settings) {
    List<ThreadId> all = matched.other.run().threads();
    BitSet[] confirmed = matched.sources(sample, true);
    String anchor =
        sample.stream()
            .map(matched.matching::pairs)
            .flatMap(pairs -> Stream.of(matched.measureOfWork(pairs), pairs.anchor))
            .filter(name -> matched.other.run().counterIndex(name) >= 0)
            .findFirst()
            .orElse("");
    return new RunModels(
        inputs,
        matched.other,
        all.stream()
            .filter(settings.ranks()::contains)
            .filter(
                thread ->
                    sample.contains(thread)
                        || Collections.binarySearch(inputs.threads(), thread) < 0)
            .toList(),
        anchor,
        thread -> confirmed[Collections.binarySearch(all, thread)]);
  }

  synchronized RunModel byAnchor() {
    if (byAnchor == null) {
      byAnchor = new RunModel(base, run.run(), threads, anchor, confirmed, runs);
    }
    return byAnchor;
  }

  synchronized RunModel byTime() {
    if (byTime == null) {
      byTime = new RunModel(base, run.run(), threads, "", confirmed, runs);
    }
    return byTime;
  }
}
