package io.prvfuse.analysis.internal.validation;

import io.prvfuse.analysis.Validation;
import io.prvfuse.analysis.internal.bursts.BurstFilter;
import io.prvfuse.analysis.internal.bursts.SharedCounter;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.api.Visit;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The passes over a merge that make a {@link Validation}. */
public final class ValidationPasses {
  private static final int BYTES_PER_TALLY = 8 << 10;

  private final Visit visit;

  private final FusedTable fused;
  private final BurstFilter filter;
  private final Predicate<Status> accepted;
  private final List<SharedCounter> counters;

  public ValidationPasses(Visit visit, BurstFilter filter, boolean onlyConfirmed) {
    this.visit = visit;
    fused = visit.merge();
    this.filter = filter;
    accepted = verdict -> !onlyConfirmed || verdict == Status.CONFIRMED;
    counters = SharedCounter.allOf(fused);
  }

  /** Works on one counter of one thread. */
  private interface Job<T> {
    T apply(int counter, long[][] values, BurstTable bursts);
  }

  /** Makes one result from the tally of each shared counter. */
  public <T> Supplier<List<T>> compare(
      double trimPercent, BiFunction<SharedCounter, AgreementTally, T> result) {
    if (counters.isEmpty()) {
      return List::of;
    }
    List<Float> limits =
        trimPercent > 0
            ? trimLimits(trimPercent)
            : Collections.nCopies(counters.size(), Float.POSITIVE_INFINITY);
    List<AgreementTally> totals =
        counters.stream().map(counter -> new AgreementTally(counter.runs().size())).toList();
    Supplier<List<AgreementTally>> added =
        pass(
            (counter, values, bursts) -> tally(values, bursts, limits.get(counter)),
            tally -> BYTES_PER_TALLY,
            totals,
            AgreementTally::add);
    return () ->
        IntStream.range(0, counters.size())
            .mapToObj(counter -> result.apply(counters.get(counter), added.get().get(counter)))
            .toList();
  }

  private List<Float> trimLimits(double percent) {
    List<TrimLimit> limits = counters.stream().map(counter -> new TrimLimit(percent)).toList();
    for (int pass = 0; pass < TrimLimit.PASSES; pass++) {
      pass(
              (counter, values, bursts) -> relativeDifferences(values, bursts),
              differences -> (long) Float.BYTES * differences.length,
              limits,
              TrimLimit::add)
          .get()
          .forEach(TrimLimit::endPass);
    }
    return limits.stream().map(TrimLimit::limit).toList();
  }

  private float[] relativeDifferences(long[][] values, BurstTable bursts) {
    float[] differences = new float[bursts.size()];
    int count = 0;
    for (int burst = 0; burst < bursts.size(); burst++) {
      float difference = (float) AgreementTally.relativeDifference(values, burst);
      if (filter.keeps(bursts, burst) && !Float.isNaN(difference)) {
        differences[count++] = difference;
      }
    }
    return Arrays.copyOf(differences, count);
  }

  private AgreementTally tally(long[][] values, BurstTable bursts, float limit) {
    AgreementTally tally = new AgreementTally(values.length);
    for (int burst = 0; burst < bursts.size(); burst++) {
      boolean trimmed =
          limit < Float.POSITIVE_INFINITY
              && (float) AgreementTally.relativeDifference(values, burst) > limit;
      if (filter.keeps(bursts, burst) && !trimmed) {
        tally.add(values, burst, bursts.usefulNs(burst, Part.HEAD));
      }
    }
    return tally;
  }

  /** Runs the job on each thread and counter, and adds the result to that counter's total. */
  private <S, T> Supplier<List<S>> pass(
      Job<T> job, ToLongFunction<T> heldBytes, List<S> totals, BiConsumer<S, T> add) {
    return visit.join(
        new Visit.Sink<List<T>, List<S>>() {
          @Override
          public List<T> take(BurstTable bursts) {
            FusedBursts thread = (FusedBursts) bursts;
            return IntStream.range(0, counters.size())
                .mapToObj(
                    index ->
                        job.apply(
                            index, counters.get(index).measured(fused, thread, accepted), thread))
                .toList();
          }

          @Override
          public long heldBytes(List<T> results) {
            return results.stream().mapToLong(heldBytes).sum();
          }

          @Override
          public void add(List<T> results) {
            for (int index = 0; index < results.size(); index++) {
              add.accept(totals.get(index), results.get(index));
            }
          }

          @Override
          public List<S> finish() {
            return totals;
          }
        });
  }
}
