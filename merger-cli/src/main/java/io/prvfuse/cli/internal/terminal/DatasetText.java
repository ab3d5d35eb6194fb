package io.prvfuse.cli.internal.terminal;

import io.prvfuse.tables.Dataset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The summary of {@code dataset}: what each program gave, what was dropped, and what it lacks. */
public final class DatasetText {
  private static final String HEADING = "application";

  private DatasetText() {}

  public static String of(List<Dataset.Program> programs) {
    List<String> labels = labels(programs);
    int width = labels.stream().mapToInt(String::length).reduce(HEADING.length(), Math::max);
    String line = "%-" + width + "s %10s %8s %9s %8s %11s %12s\n";
    StringBuilder text = new StringBuilder();
    text.append(
        line.formatted(HEADING, "rows", "fit", "waiting", "short", "incomplete", "unconfirmed"));
    Map<List<String>, String> byLack = new LinkedHashMap<>();
    for (int input = 0; input < programs.size(); input++) {
      Dataset.Program program = programs.get(input);
      if (!program.lacks().isEmpty()) {
        byLack.merge(
            program.lacks(), labels.get(input), (earlier, label) -> earlier + ", " + label);
      }
      text.append(
          line.formatted(
              labels.get(input),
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
    byLack.forEach(
        (counters, names) ->
            text.append(
                    Wording.wrapped(
                        "Empty for " + names + ": " + String.join(", ", counters) + "."))
                .append('\n'));
    return text.toString();
  }

  /** Inputs that share an application are told apart as in the column {@code input}. */
  private static List<String> labels(List<Dataset.Program> programs) {
    List<String> names = programs.stream().map(Dataset.Program::application).toList();
    return IntStream.range(0, names.size())
        .mapToObj(
            index ->
                names.get(index)
                    + (Collections.frequency(names, names.get(index)) > 1
                        ? " (input " + (index + 1) + ")"
                        : ""))
        .toList();
  }

  private static String percent(double value) {
    return value > 0 && value < 0.05 ? "<0.1 %" : String.format(Locale.ROOT, "%.1f %%", value);
  }
}
