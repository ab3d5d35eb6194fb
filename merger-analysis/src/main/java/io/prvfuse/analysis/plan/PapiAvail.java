package io.prvfuse.analysis.plan;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.TextFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code papi_avail} said of a machine. It knows PAPI's presets, and no native events. */
public final class PapiAvail {
  // With -a the list holds available presets alone, and its one Yes or No means "derived".
  private static final Pattern PRESET =
      Pattern.compile("(PAPI_\\w+) 0x\\p{XDigit}+ (Yes|No)\\b( (?:Yes|No)\\b)?.*");
  private static final Pattern SUMMARY =
      Pattern.compile("Of (?:\\d+ possible events, )?(\\d{1,6}) (?:are )?available.*");
  private static final Pattern REGISTERS =
      Pattern.compile("Number Hardware Counters ?: ?(\\d{1,6})");
  private static final Pattern HEADING = Pattern.compile("Name Code (Avail )?Deriv.*");

  static final String NO_COUNTERS_ADVICE =
      "Run it on a compute node: virtual machines often have no counters, and a kernel.perf_event_paranoid above 2 may hide them.";

  private final Map<String, Boolean> presets = new HashMap<>();
  private int stated = -1;
  private int registers = -1;
  private boolean availableOnly;

  private PapiAvail() {}

  /**
   * Reads the output of {@code papi_avail} or {@code papi_avail -a}, also inside a job's log.
   *
   * @param file where the text came from, for error messages
   */
  public static PapiAvail parse(String text, Path file) {
    PapiAvail avail = new PapiAvail();
    List<String> lines = TextFiles.withoutMark(text).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      // srun --label starts each line with the task's number.
      String line = lines.get(i).replaceAll("\\h+", " ").strip().replaceFirst("^\\d+: ", "");
      if (line.startsWith("Event Chooser:")) {
        throw new PrvfuseException(
            file, "this is the output of papi_event_chooser.", "Give that of papi_avail.");
      }
      avail.read(line, file, i + 1);
    }
    if (!avail.presets.containsValue(true) && avail.registers == 0) {
      throw new PrvfuseException(
          file,
          "papi_avail reports 0 hardware counters, so nothing can be counted there.",
          NO_COUNTERS_ADVICE);
    }
    if (!avail.presets.containsValue(true)) {
      throw new PrvfuseException(
          file,
          "this lists no available PAPI preset.",
          "Save the output of papi_avail, with no options, on a compute node.");
    }
    return avail;
  }

  private void read(String line, Path file, int number) {
    Matcher preset = PRESET.matcher(line);
    Matcher summary = SUMMARY.matcher(line);
    Matcher counters = REGISTERS.matcher(line);
    if (preset.matches()) {
      boolean available = availableOnly || preset.group(2).equals("Yes");
      if (!availableOnly && preset.group(3) == null && line.length() > preset.end(2)) {
        throw new PrvfuseException(
            file, number, "the list's heading is missing.", "Give the whole output of papi_avail.");
      }
      // A log of several nodes may hold several lists.
      presets.merge(preset.group(1), available, Boolean::logicalAnd);
    } else if (summary.matches()) {
      stated = Integer.parseInt(summary.group(1));
    } else if (counters.matches()) {
      int count = Integer.parseInt(counters.group(1));
      registers = registers < 0 ? count : Math.min(registers, count);
    } else if (HEADING.matcher(line).matches()) {
      availableOnly = !line.contains("Avail");
    }
  }

  /** Whether the list says that the machine has the counter. */
  boolean confirms(String counter) {
    return presets.getOrDefault(counter, false);
  }

  /** Whether the list says that the machine lacks it. An excerpt is silent on what it omits. */
  boolean denies(String counter) {
    boolean whole = stated >= 0 && presets.values().stream().filter(yes -> yes).count() >= stated;
    return !presets.getOrDefault(counter, !whole || !counter.startsWith("PAPI_"));
  }

  /** The number of hardware counters, or -1 if the list does not tell. */
  int registers() {
    return registers;
  }
}
