package io.prvfuse.cli.internal.terminal;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import java.util.List;
import java.util.stream.Collectors;

/** Adds the command line's flags to the library's errors and advice, which name none. */
public final class SettingFlags {
  private SettingFlags() {}

  public static String explain(PrvfuseException fault) {
    String flags = flags(fault.settings(), " or ");
    return fault.getMessage() + (flags.isEmpty() ? "" : "\nThe option for this is " + flags + ".");
  }

  /** A sentence, after a space, that names the flags of some advice; empty if it has none. */
  static String naming(List<Setting> settings) {
    return settings.isEmpty() ? "" : " See " + flags(settings, " and ") + ".";
  }

  private static String flags(List<Setting> settings, String between) {
    return settings.stream().map(SettingFlags::flag).collect(Collectors.joining(between));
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
