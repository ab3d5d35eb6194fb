package io.prvfuse.cli.internal.command;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a wrong command line as every other error is worded. */
public final class UsageMessages {
  // picocli lists an enum's constants as Java spells them.
  private static final Pattern CHOICES =
      Pattern.compile("expected one of \\[([A-Za-z_, ]+)] \\(case-insensitive\\)");

  private UsageMessages() {}

  public static String explain(RuntimeException fault, String[] args) {
    List<String> names = Commands.names();
    if (args.length > 0 && names.contains(args[0])) {
      return sentence(fault) + suggestion(fault) + "\nSee 'prvfuse " + args[0] + " --help'.";
    }
    boolean unknown = args.length > 0 && !args[0].startsWith("-");
    return (unknown ? "there is no command '" + args[0] + "'." : sentence(fault))
        + "\nThe commands are "
        + String.join(", ", names)
        + ". See 'prvfuse --help'.";
  }

  private static String sentence(RuntimeException fault) {
    String text = String.valueOf(fault.getMessage());
    if (!(fault instanceof ParameterException)) {
      return text;
    }
    text =
        text.replaceFirst("is not an? (int|long)$", "is not a whole number")
            .replaceFirst("^Unmatched arguments? (?:at|from) index \\d+", "too many arguments")
            .replaceFirst(
                "^Invalid value for (option '\\S+'): '.*' is not a boolean$",
                "$1 takes no value here")
            .replaceFirst("is not a double$", "is not a number such as 0.25");
    Matcher choice = CHOICES.matcher(text);
    text =
        choice.replaceFirst(it -> "expected one of " + it.group(1).toLowerCase(Locale.ROOT) + ",");
    return Character.toLowerCase(text.charAt(0))
        + text.substring(1)
        + (text.endsWith(".") ? "" : ".");
  }

  private static String suggestion(RuntimeException fault) {
    if (fault instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      return " Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
    }
    return "";
  }
}
