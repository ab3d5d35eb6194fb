package io.prvfuse.api.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Results and failures do not depend on which thread is first. */
class ParallelTest {
  @Test
  void resultsArriveInOrder() {
    List<Integer> results = new ArrayList<>();
    Parallel.inOrder(500, 4, index -> index, results::add);
    assertThat(results).hasSize(500).isSorted();
  }

  @Test
  void theLowestFailureIsThrown() {
    IntConsumer job =
        index -> {
          if (index >= 3) {
            throw new IllegalStateException("job " + index);
          }
        };
    assertThatThrownBy(() -> Parallel.forEach(100, 4, job)).hasMessage("job 3");
  }

  @Test
  void aFailureInOrderWaitsForTheJobsUnderWay() {
    SlowJob slow = new SlowJob();
    IntFunction<Integer> job =
        index -> {
          if (index == 0) {
            slow.awaitStart();
            throw new IllegalStateException("job 0");
          }
          slow.run();
          return index;
        };
    assertThatThrownBy(() -> Parallel.inOrder(2, 2, job, result -> {})).hasMessage("job 0");
    assertThat(slow.ended).isTrue();
  }

  @Test
  void anInterruptWaitsForTheJobsUnderWayAndBeginsNoMore() {
    Thread caller = Thread.currentThread();
    SlowJob slow = new SlowJob();
    AtomicInteger begun = new AtomicInteger();
    IntConsumer job =
        index -> {
          begun.incrementAndGet();
          if (Thread.currentThread().equals(caller)) {
            slow.awaitStart();
            caller.interrupt();
          } else {
            slow.run();
          }
        };
    Throwable thrown = catchThrowable(() -> Parallel.forEach(1000, 2, job));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown).hasMessageContaining("interrupted");
    assertThat(slow.ended).isTrue();
    assertThat(begun).hasValueLessThan(100);
  }

  /** A job that is still under way for a while after it has told of its start. */
  private static final class SlowJob {
    final AtomicBoolean ended = new AtomicBoolean();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();

    void run() {
      started.complete(true);
      new CompletableFuture<>().completeOnTimeout(true, 100, TimeUnit.MILLISECONDS).join();
      ended.set(true);
    }

    void awaitStart() {
      started.join();
    }
  }
}
