package io.prvfuse.paraver.internal.labels;

import io.prvfuse.api.internal.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The labels of a .pcf. As in Paraver, a line that makes no sense is skipped. */
public final class Labels {
  private static final Set<String> OTHER_SECTIONS =
      Set.of(
          "DEFAULT_OPTIONS",
          "DEFAULT_SEMANTIC",
          "STATES",
          "STATES_COLOR",
          "GRADIENT_COLOR",
          "GRADIENT_NAMES");
  private static final Pattern TYPE_LINE = Pattern.compile("-?\\d+\\s+(-?\\d{1,18})\\s+(.*)");
  private static final Pattern VALUE_LINE = Pattern.compile("(-?\\d{1,18})\\s+(.*)");

  private final List<String> lines;
  private final Map<Long, String> types = new LinkedHashMap<>();
  private final Map<Long, List<Map<Long, String>>> values = new HashMap<>();

  private enum Section {
    TYPES,
    VALUES,
    OTHER
  }

  /** The lines of a .pcf or .row, with those of white space emptied; none if there is no file. */
  public static List<String> linesOf(Path file) {
    return Files.exists(file)
        ? TextFiles.read(file).lines().map(line -> line.isBlank() ? "" : line).toList()
        : List.of();
  }

  public Labels(List<String> lines) {
    this.lines = lines;
    Section section = Section.OTHER;
    Map<Long, String> blockValues = new HashMap<>();
    for (String raw : lines) {
      String line = raw.strip();
      if (line.equals("EVENT_TYPE")) {
        section = Section.TYPES;
        blockValues = new HashMap<>();
      } else if (line.equals("VALUES")) {
        section = section == Section.OTHER ? Section.OTHER : Section.VALUES;
      } else if (OTHER_SECTIONS.contains(line)) {
        section = Section.OTHER;
      } else if (section == Section.TYPES) {
        addType(line, blockValues);
      } else if (section == Section.VALUES) {
        var value = VALUE_LINE.matcher(line);
        if (value.matches()) {
          blockValues.put(Long.parseLong(value.group(1)), value.group(2));
        }
      }
    }
  }

  public static boolean isTypeLine(String line) {
    return TYPE_LINE.matcher(line).matches();
  }

  /** The file's lines. */
  public List<String> lines() {
    return lines;
  }

  /** The labelled types, in the file's order. */
  public Set<Long> types() {
    return types.keySet();
  }

  /** A type's label, or empty. */
  public String type(long type) {
    return types.getOrDefault(type, "");
  }

  /** A value's label, or empty. */
  String value(long type, long value) {
    String label = "";
    for (Map<Long, String> block : values.getOrDefault(type, List.of())) {
      label = block.getOrDefault(value, label);
    }
    return label;
  }

  private void addType(String line, Map<Long, String> blockValues) {
    var match = TYPE_LINE.matcher(line);
    if (match.matches()) {
      long type = Long.parseLong(match.group(1));
      types.put(type, match.group(2));
      values.computeIfAbsent(type, unused -> new ArrayList<>()).add(blockValues);
    }
  }
}
