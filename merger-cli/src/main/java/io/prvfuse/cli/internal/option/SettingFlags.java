package io.prvfuse.cli.internal.option;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.util.stream.Collectors;

/** Adds the command line's flags to an error of the library, which knows none. */
public final class SettingFlags {
  private SettingFlags() {}

  public static String explain(PrvfuseException fault) {
    String flags =
        fault.settings().stream().map(SettingFlags::flag).collect(Collectors.joining(" or "));
    return fault.getMessage() + (flags.isEmpty() ? "" : "\nThe option for this is " + flags + ".");
  }

  private static String flag(Setting setting) {
    return switch (setting) {
      case REPLACE_EXISTING -> "--force";
      case INDEX_FOLDER -> "--index-folder";
      case TEMPORARY_FOLDER -> "--tmp";
      case ALLOW_TRUNCATED -> "--allow-truncated";
      case BASE -> "--base";
      case ANCHOR -> "--anchor";
      case RANKS -> "--ranks";
      case FILL -> "--fill";
      case ESTIMATE -> "--estimate";
      case ONLY_CONFIRMED -> "--only-confirmed";
      case MIN_MATCH -> "--min-match";
      case SAMPLES_START -> "--samples-start";
      case SAMPLES_NODE -> "--samples-node";
      case SAMPLES_KIND -> "--samples-kind";
      case CHECK_SETS -> "--no-check";
      case MACHINE -> "--machine";
      case DEFINITIONS -> "--definitions";
    };
  }
}
