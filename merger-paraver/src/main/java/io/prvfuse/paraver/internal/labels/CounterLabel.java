package io.prvfuse.paraver.internal.labels;

import io.prvfuse.api.Counter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a counter's name in the spellings of Extrae's versions. */
public final class CounterLabel {
  public static final String ABSOLUTE = "Absolute ";

  // Group "name" and group "text" of: NAME ([text]), NAME [text], (NAME) text, text (NAME), NAME
  // text.
  private static final List<Pattern> SPELLINGS =
      List.of(
          Pattern.compile("(?<name>[^(\\s]\\S*) +\\(\\[(?<text>.*?)(?:]\\))?"),
          Pattern.compile("(?<name>[^(\\s]\\S*) +\\[(?<text>.*?)]?"),
          Pattern.compile("\\((?<name>\\S+)\\) *(?<text>.*)"),
          Pattern.compile("(?<text>.*) \\((?<name>[^\\s(]+)\\)"),
          Pattern.compile("(?<name>[A-Z0-9]+[_:]\\S+) +\\(?(?<text>.*?)\\)?"),
          Pattern.compile("(?<name>[^\\[]*[^\\[ ]) \\[(?<text>.*)]"));

  // The oldest traces give only PAPI's short description.
  private static final Map<String, String> BY_DESCRIPTION =
      Map.of(
          "(Instr completed)", "PAPI_TOT_INS",
          "(Total cycles)", "PAPI_TOT_CYC",
          "(L1D cache misses)", "PAPI_L1_DCM",
          "(L2D cache misses)", "PAPI_L2_DCM");

  // The patterns backtrack, so a label's length is bounded.
  private static final int LONGEST = 500;

  private CounterLabel() {}

  static boolean isAbsolute(String label) {
    return label.startsWith(ABSOLUTE);
  }

  public static Counter parse(String fullLabel) {
    String label =
        fullLabel
            .substring(isAbsolute(fullLabel) ? ABSOLUTE.length() : 0)
            .replace('\t', ' ')
            .strip();
    label = label.substring(0, Math.min(label.length(), LONGEST));
    for (Pattern spelling : SPELLINGS) {
      var match = spelling.matcher(label);
      if (match.matches()) {
        return new Counter(match.group("name"), match.group("text"));
      }
    }
    for (Map.Entry<String, String> known : BY_DESCRIPTION.entrySet()) {
      if (label.endsWith(known.getKey())) {
        return new Counter(known.getValue(), label);
      }
    }
    return new Counter(label, "");
  }

  public static String format(Counter counter) {
    return counter.name() + " [" + counter.description() + "]";
  }
}
