package io.prvfuse.paraver.internal.bursts;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.ThreadKeys;
import io.prvfuse.paraver.internal.labels.RowNames;
import io.prvfuse.paraver.internal.scan.ScanResult;
import io.prvfuse.paraver.internal.tape.Tape;
import io.prvfuse.paraver.internal.tape.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Tells the program's CPU threads from the other rows of a trace. Extrae shows each GPU stream as
 * one more thread of its task, and extrae-uncore adds its readers as another application.
 *
 * @param recorded every thread that has records
 * @param program those that run the program on a CPU
 * @param ranks the tasks of the program's applications
 */
record ProgramThreads(List<ThreadId> recorded, List<ThreadId> program, int ranks) {
  private static final Pattern STREAM_NAME =
      Pattern.compile("(CUDA|HIP|GPU)-D?\\d+\\.S?\\d.*|OpenCL-.*-CQ\\d.*");

  static ProgramThreads of(ScanResult scan, RowNames names) {
    List<ThreadId> recorded = new ArrayList<>();
    List<ThreadId> program = new ArrayList<>();
    Map<Integer, Integer> traitsOfApplication = new HashMap<>();
    for (int index = 0; index < scan.tapes.length; index++) {
      Tape tape = scan.tapes[index];
      if (tape != null) {
        ThreadId thread = ThreadKeys.thread(scan.header.key(index));
        recorded.add(thread);
        traitsOfApplication.merge(thread.application(), tape.counts.traits, (a, b) -> a | b);
        if (thread.thread() == 1 || !isStream(tape.counts.traits, names.thread(index))) {
          program.add(thread);
        }
      }
    }
    int ranks = scan.header.tasks();
    if (!traitsOfApplication.values().stream().allMatch(ProgramThreads::onlySamples)) {
      for (Map.Entry<Integer, Integer> application : traitsOfApplication.entrySet()) {
        if (onlySamples(application.getValue())) {
          program.removeIf(thread -> thread.application() == application.getKey());
          ranks -= scan.header.tasks(application.getKey());
        }
      }
    }
    return new ProgramThreads(List.copyOf(recorded), List.copyOf(program), ranks);
  }

  /**
   * A host thread has the accelerator's events too, but it also reads counters or runs functions.
   */
  private static boolean isStream(int traits, String name) {
    return !Trait.CALLS.isIn(traits)
        && (STREAM_NAME.matcher(name).matches()
            || (Trait.USES_ACCELERATOR.isIn(traits)
                && !Trait.READS_COUNTERS.isIn(traits)
                && !Trait.RUNS_FUNCTIONS.isIn(traits)));
  }

  private static boolean onlySamples(int traits) {
    return Trait.READS_UNCORE.isIn(traits)
        && !Trait.READS_COUNTERS.isIn(traits)
        && !Trait.COMMUNICATES.isIn(traits);
  }
}
