package io.prvfuse.api;

import io.prvfuse.api.internal.visit.Merge;
import io.prvfuse.api.internal.visit.OnBase;
import io.prvfuse.api.internal.visit.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a run's threads that serves several outputs, so that each thread is unpacked once.
 * An output joins it and gives a supplier of its result. The first result that is asked for starts
 * the pass for all that have joined; those that join later share another. If the run is a merge
 * that is not matched yet, the same pass matches it. A visit is not safe for several threads.
 *
 * <pre>{@code
 * try (FusedTable fused = Fusion.withDefaults().prepare(runs);
 *     Visit visit = Visit.of(fused)) {
 *   Supplier<Validation> validation = Validation.builder().validate(visit);
 *   Supplier<Noise> noise = Noise.of(visit);
 *   System.out.println(validation.get().counters() + " " + noise.get().levels());
 * }
 * }</pre>
 */
public final class Visit implements AutoCloseable {
  private final Run run;
  private final List<Sink<?, ?>> sinks = new ArrayList<>();
  private final Set<Walk> completed = new HashSet<>();
  private Walk next;

  /**
   * An output of a visit. It makes a part of each thread, and adds the parts up.
   *
   * @param <P> what it keeps of one thread
   * @param <R> its result
   */
  public interface Sink<P, R> {
    /** Whether it needs a thread. */
    default boolean wants(ThreadId thread) {
      return true;
    }

    /**
     * Makes a thread's part, which must not hold on to the bursts. Workers call this side by side
     * and in any order. A merge gives {@link FusedBursts}, and has no summary yet. If it then finds
     * that a thread's work moved, it gives that thread again, and the first part is dropped.
     */
    P take(BurstTable bursts);

    /** About how much memory a part takes. Parts wait while a merge is being matched. */
    long heldBytes(P part);

    /** Takes each thread's last part, one at a time and in the order of the threads. */
    void add(P part);

    /** Makes the result, once all parts are added and a merge has its summary. */
    R finish();

    /** Frees what it holds, when the visit is closed. */
    default void close() {}
  }

  private Visit(Run run) {
    this.run = run;
    next = new Walk(run);
  }

  /** A visit that no output has joined yet. Closing it leaves the run open. */
  public static Visit of(Run run) {
    return new Visit(run);
  }

  /** The run that is visited. */
  public Run run() {
    return run;
  }

  /**
   * The run that is visited, for an output that needs a merge.
   *
   * @throws IllegalArgumentException if it is no {@link FusedTable}
   */
  public FusedTable merge() {
    if (run instanceof FusedTable fused) {
      return fused;
    }
    throw new IllegalArgumentException("this output needs a visit to a merge");
  }

  /** Lets an output join the next pass. Ask for its result before the visit is closed. */
  public <P, R> Supplier<R> join(Sink<P, R> sink) {
    sinks.add(sink);
    Walk walk = next;
    walk.join(sink);
    return new Supplier<>() {
      private @Nullable R result;

      @Override
      public R get() {
        if (result == null) {
          complete(walk);
          result = sink.finish();
        }
        return result;
      }
    };
  }

  /**
   * The same for an output about all threads of the run that gives the timeline: a merge's base, or
   * else the run itself.
   */
  public <P, R> Supplier<R> joinOnBase(Sink<P, R> sink) {
    if (!(run instanceof FusedTable fused)) {
      return join(sink);
    }
    if (fused.threads().size() == fused.base().threads().size()) {
      return join(new OnBase<>(sink));
    }
    sinks.add(sink);
    return of(fused.base()).join(sink);
  }

  /** Makes the pass now, for the outputs that have joined. It matches a merge that is not yet. */
  public void complete() {
    complete(next);
  }

  @Override
  public void close() {
    sinks.forEach(Sink::close);
  }

  private void complete(Walk walk) {
    if (walk == next) {
      next = new Walk(run);
      if (run instanceof Merge merge) {
        merge.complete(walk);
      } else {
        walk.finish();
      }
      completed.add(walk);
    }
    if (!completed.contains(walk)) {
      throw new IllegalStateException("the visit has failed, or is still under way");
    }
  }
}
