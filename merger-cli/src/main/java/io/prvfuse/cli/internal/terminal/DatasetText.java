package io.prvfuse.cli.internal.terminal;

import io.prvfuse.tables.Dataset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The summary of {@code dataset}: what each program gave, what was dropped, and what it lacks. */
public final class DatasetText {
  private static final String HEADING = "application";

  private DatasetText() {}

  public static String of(List<Dataset.Program> programs) {
    int width =
        programs.stream()
            .mapToInt(program -> program.application().length())
            .reduce(HEADING.length(), Math::max);
    String line = "%-" + width + "s %10s %8s %9s %8s %11s %12s\n";
    StringBuilder text = new StringBuilder();
    text.append(
        line.formatted(HEADING, "rows", "fit", "waiting", "short", "incomplete", "unconfirmed"));
    for (Dataset.Program program : programs) {
      text.append(
          line.formatted(
              program.application(),
              Wording.count(program.rows()),
              percent(program.fitPercent()),
              percent(program.waitingPercent()),
              percent(program.shortPercent()),
              percent(program.incompletePercent()),
              percent(program.unconfirmedPercent())));
    }
    text.append("\nShares are of each program's useful time. All but the fit share is dropped.\n");
    long heads = programs.stream().mapToLong(Dataset.Program::fitHeads).sum();
    if (heads > programs.stream().mapToLong(Dataset.Program::rows).sum()) {
      text.append(
          "With their weights, the rows stand for " + Wording.count(heads, "fit burst") + ".\n");
    }
    Map<List<String>, String> byLack =
        programs.stream()
            .filter(program -> !program.lacks().isEmpty())
            .collect(
                Collectors.groupingBy(
                    Dataset.Program::lacks,
                    LinkedHashMap::new,
                    Collectors.mapping(Dataset.Program::application, Collectors.joining(", "))));
    byLack.forEach(
        (counters, names) ->
            text.append(
                    Wording.wrapped(
                        "Empty for " + names + ": " + String.join(", ", counters) + "."))
                .append('\n'));
    return text.toString();
  }

  private static String percent(double value) {
    return value > 0 && value < 0.05 ? "<0.1 %" : String.format(Locale.ROOT, "%.1f %%", value);
  }
}
