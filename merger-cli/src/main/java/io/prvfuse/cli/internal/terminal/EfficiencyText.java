package io.prvfuse.cli.internal.terminal;

import io.prvfuse.analysis.Efficiency;
import java.util.List;
import java.util.Locale;

/** The POP efficiencies of one run, for people. */
public final class EfficiencyText {
  private static final int CAUSES_NAMED = 4;
  private static final double LEAST_SHARE_NAMED = 0.001;

  private EfficiencyText() {}

  /** The lines of {@code info}; none if nothing computes. */
  public static String of(Efficiency efficiency) {
    if (Double.isNaN(efficiency.parallel())) {
      return "";
    }
    String text =
        String.format(
            Locale.ROOT,
            "  POP       parallel efficiency %.2f = load balance %.2f x communication %.2f\n",
            efficiency.parallel(),
            efficiency.loadBalance(),
            efficiency.communication());
    if (!Double.isNaN(efficiency.mpiParallel())) {
      text +=
          String.format(
              Locale.ROOT,
              "            or MPI %.2f x OpenMP %.2f\n",
              efficiency.mpiParallel(),
              efficiency.openMpParallel());
    }
    text +=
        "  elapsed   "
            + Wording.duration(efficiency.elapsedNs())
            + " from the first burst to the last"
            + (efficiency.tracingOffNs() == 0
                ? ""
                : ", without " + Wording.duration(efficiency.tracingOffNs()) + " with tracing off")
            + "\n";
    List<String> causes = causes(efficiency);
    return causes.isEmpty() ? text : text + Wording.listed("  lost in   ", causes);
  }

  /** What holds the time that is lost to communication, as shares of the elapsed time. */
  static List<String> causes(Efficiency efficiency) {
    long elapsedNs = efficiency.elapsedNs();
    return efficiency.lostNs().entrySet().stream()
        .limit(CAUSES_NAMED)
        .filter(cause -> (double) cause.getValue() >= LEAST_SHARE_NAMED * (double) elapsedNs)
        .map(cause -> cause.getKey() + " " + Wording.percent(cause.getValue(), elapsedNs))
        .toList();
  }
}
