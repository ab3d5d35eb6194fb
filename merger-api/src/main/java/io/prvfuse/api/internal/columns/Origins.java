package io.prvfuse.api.internal.columns;

import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Provenance;
import java.util.List;

/**
 * Says for each value of one thread which run gave it, and whether it is an estimate. Both are held
 * in one number, the mark: the run's number, plus {@link #ESTIMATE} for an estimate.
 *
 * <p>Nearly every value was measured by the first run that recorded its counter, so a counter's
 * marks take memory only once one of them says something else.
 */
public final class Origins {
  /** What an estimate adds to a mark. It is above the highest number of a run. */
  public static final int ESTIMATE = 10_000;

  private static final Part[] PARTS = Part.values();

  private final int[][] providers;
  private final int bursts;
  private final short[][] marks;
  private boolean hasEstimates;

  /**
   * All values are from their counter's first provider so far.
   *
   * @param providers as {@link #providers(Provenance, List)} gives them
   */
  public Origins(int[][] providers, int bursts) {
    this.providers = providers;
    this.bursts = bursts;
    marks = new short[providers.length][0];
  }

  /** For each counter of a merge, the runs that may give it, the base first. */
  public static int[][] providers(Provenance merge, List<Counter> counters) {
    return counters.stream().map(counter -> providers(merge, counter.name())).toArray(int[][]::new);
  }

  private static int[] providers(Provenance merge, String counter) {
    List<Integer> runs = merge.runsWith(counter);
    if (!runs.isEmpty()) {
      return runs.stream().mapToInt(run -> run).toArray();
    }
    // A label may name any number, and only a run of the merge makes it a copy.
    return new int[] {
      merge.inputs().stream()
          .mapToInt(Provenance.Input::run)
          .filter(run -> counter.endsWith("@" + run))
          .findFirst()
          .orElse(merge.baseRun())
    };
  }

  /** The runs that may give a counter, the base first. The caller must not change them. */
  public int[] providers(int counter) {
    return providers[counter];
  }

  /** The mark of a value. It means nothing where the value is missing. */
  public int mark(int counter, int burst, Part part) {
    int mark = marks[counter].length == 0 ? 0 : marks[counter][2 * burst + part.ordinal()];
    return mark == 0 ? providers[counter][0] : mark;
  }

  /** Changes the mark of a value. */
  public void set(int counter, int burst, Part part, int mark) {
    if (marks[counter].length == 0) {
      if (mark == providers[counter][0]) {
        return;
      }
      marks[counter] = new short[2 * bursts];
    }
    marks[counter][2 * burst + part.ordinal()] = (short) mark;
    hasEstimates |= mark > ESTIMATE;
  }

  /** Takes over the marks of a base that is itself a merge, whose counters come first here. */
  public void inherit(Origins earlier) {
    for (int counter = 0; counter < earlier.providers.length; counter++) {
      for (int burst = 0; burst < bursts; burst++) {
        for (Part part : PARTS) {
          set(counter, burst, part, earlier.mark(counter, burst, part));
        }
      }
    }
  }

  /** Whether some value of a counter may not be a measurement by its first provider. */
  public boolean hasMarks(int counter) {
    return marks[counter].length > 0;
  }

  /** Whether some value of any counter may be an estimate. */
  public boolean hasEstimates() {
    return hasEstimates;
  }

  /** Whether this knows the origins of a merge, and not those of a single run. */
  public boolean isOfMerge() {
    return providers.length > 0;
  }
}
