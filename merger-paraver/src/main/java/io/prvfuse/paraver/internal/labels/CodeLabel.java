package io.prvfuse.paraver.internal.labels;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the labels of functions and source lines. All versions of Extrae give the same text, and it
 * holds no folder, so that runs from different folders have the same sites.
 */
final class CodeLabel {
  // Extrae 4.3 and later write "solver.c:42 [/src/solver.c:42, /bin/app]".
  private static final Pattern FILE_AND_LINE = Pattern.compile("([^\\[]+:\\d+) \\[.*]");

  // Earlier versions write "42 (solver.c, app)".
  private static final Pattern LINE_AND_FILE = Pattern.compile("(\\d+) \\(([^,()]+)(?:,.*)?\\)");

  private CodeLabel() {}

  /** A function's full name, or empty if Extrae did not find it. */
  static String function(String label) {
    if (isUnknown(label)) {
      return "";
    }
    // A long name comes as "a..z [full name]", or from 4.3 on as "step [step(int)]".
    int open = label.startsWith("[") ? -1 : label.indexOf(" [");
    if (!label.endsWith("]") || (open < 0 && !label.startsWith("["))) {
      return label;
    }
    String brief = label.substring(0, Math.max(open, 0));
    String full = label.substring(open + 2, label.length() - 1);
    return brief.contains("..") || full.startsWith(brief + "(") || full.startsWith(brief + "<")
        ? full
        : label;
  }

  /** A source line as {@code (file:line)}, or empty if Extrae did not find it. */
  static String place(String label) {
    if (isUnknown(label)) {
      return "";
    }
    Matcher current = FILE_AND_LINE.matcher(label);
    if (current.matches()) {
      return "(" + current.group(1) + ")";
    }
    String full = function(label);
    Matcher earlier = LINE_AND_FILE.matcher(full);
    return "(" + (earlier.matches() ? earlier.group(2) + ":" + earlier.group(1) : full) + ")";
  }

  private static boolean isUnknown(String label) {
    return label.isEmpty()
        || label.startsWith("??")
        || label.contains("Unresolved")
        || label.contains("_NOT_Found");
  }
}
