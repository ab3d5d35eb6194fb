package io.prvfuse.cli.internal.terminal;

import io.prvfuse.analysis.plan.Plan;
import io.prvfuse.api.Metric;
import io.prvfuse.api.internal.SafeText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A plan in words. */
public final class PlanText {
  public static final String WRITTEN_FOR_SCOREP =
      "Wrote the script. Build the program with scorep, and submit it from its folder:\n";

  private PlanText() {}

  public static String sets(Plan plan) {
    StringBuilder text = new StringBuilder();
    for (int run = 1; run <= plan.sets().size(); run++) {
      text.append(Wording.listed("Run " + run + ": ", plan.sets().get(run - 1)));
    }
    return text.toString();
  }

  /** What the runs will give, and what is unsure. It begins with an empty line. */
  public static String remarks(Plan plan, String check) {
    StringBuilder text = new StringBuilder("\n");
    List<Metric> single = new ArrayList<>(plan.metrics());
    single.removeAll(plan.crossRun());
    text.append(names("From one run: ", single)).append(names("Cross-run:    ", plan.crossRun()));
    List<String> notes = new ArrayList<>(plan.notes());
    notes.add(check);
    text.append(text.length() > 1 ? "\n" : "");
    notes.forEach(note -> text.append(Wording.wrapped(note)).append('\n'));
    return text.toString();
  }

  public static String written(Plan plan) {
    return "Wrote "
        + Wording.count(plan.sets().size(), "configuration")
        + " and the script. With Extrae loaded, submit it from the program's folder:\n";
  }

  public static String submission(Path script, boolean needsProgram) {
    return "  sbatch --nodes=N --ntasks=N --time=MINUTES "
        + SafeText.forShell(script.toString().replaceFirst("^-", "./-"))
        + (needsProgram ? " ./program ARGUMENT..." : "");
  }

  private static String names(String label, List<Metric> metrics) {
    return metrics.isEmpty()
        ? ""
        : Wording.listed(label, metrics.stream().map(Metric::name).toList());
  }
}
