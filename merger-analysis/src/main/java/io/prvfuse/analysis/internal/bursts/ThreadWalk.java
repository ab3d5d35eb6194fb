package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.Parallel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Goes through a run in parallel. Results arrive in order, so sums never depend on the timing. */
public final class ThreadWalk {
  private ThreadWalk() {}

  /** One job for each thread. */
  public static <T> void byThread(
      Run run, String step, Function<ThreadId, T> job, Consumer<T> consumer) {
    byGroup(
        run,
        run.threads().stream().map(List::of).toList(),
        step,
        group -> job.apply(group.get(0)),
        consumer);
  }

  /** One job for each group of threads. */
  public static <T> void byGroup(
      Run run,
      List<List<ThreadId>> groups,
      String step,
      Function<List<ThreadId>, T> job,
      Consumer<T> consumer) {
    Progress progress = run.workspace().progress();
    progress.begin(step, groups.stream().mapToLong(List::size).sum(), Progress.Unit.THREADS);
    Parallel.inOrder(
        groups.size(),
        run.workspace().threads(),
        index -> {
          T result = job.apply(groups.get(index));
          progress.advance(groups.get(index).size());
          return result;
        },
        consumer);
  }

  /** The threads of each rank. */
  public static List<List<ThreadId>> ranks(Run run) {
    Map<ThreadId, List<ThreadId>> ranks = new LinkedHashMap<>();
    for (ThreadId thread : run.threads()) {
      ThreadId master = new ThreadId(thread.application(), thread.task(), 1);
      ranks.computeIfAbsent(master, rank -> new ArrayList<>()).add(thread);
    }
    return List.copyOf(ranks.values());
  }
}
