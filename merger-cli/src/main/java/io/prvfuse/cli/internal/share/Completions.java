package io.prvfuse.cli.internal.share;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Completion scripts for the shells. picocli's own generator mixes up the choices of options that
 * share a label, and has no descriptions for zsh.
 */
public final class Completions {
  private static final String BASH =
      """
      # Completion for prvfuse. Where it offers nothing, bash offers file names.
      _prvfuse() {
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words=
        if ((COMP_CWORD == 1)); then
          words=%s
        else
          case "${COMP_WORDS[1]} $before $word" in
      %s    esac
        fi
        COMPREPLY=($(compgen -W "$words" -- "$word"))
      }
      complete -o default -F _prvfuse prvfuse
      """;
  private static final String ZSH =
      """
      #compdef prvfuse

      local -a commands=(
      %s)
      if (( CURRENT == 2 )); then
        _describe command commands
        return
      fi
      shift words
      (( CURRENT-- ))
      case $words[1] in
      %sesac
      """;

  private Completions() {}

  public static String bash(CommandLine parser) {
    StringBuilder cases = new StringBuilder();
    for (CommandSpec command : commands(parser)) {
      for (OptionSpec option : command.options()) {
        if (!choices(option).isEmpty()) {
          cases.append("      " + quoted(command.name() + " " + option.longestName() + " "));
          cases.append("*) words=" + quoted(choices(option)) + " ;;\n");
        }
      }
      String names =
          command.options().stream().map(OptionSpec::longestName).collect(Collectors.joining(" "));
      cases.append("      " + command.name() + "' '*' -'*) words=" + quoted(names) + " ;;\n");
    }
    return BASH.formatted(quoted(String.join(" ", parser.getSubcommands().keySet())), cases);
  }

  public static String zsh(CommandLine parser) {
    StringBuilder names = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    for (CommandSpec command : commands(parser)) {
      String description = first(command.usageMessage().description());
      names.append("  " + quoted(command.name() + ":" + description) + "\n");
      cases.append("  " + command.name() + ") _arguments \\\n");
      for (OptionSpec option : command.options()) {
        for (String name : option.names()) {
          cases.append("    " + quoted(name + zshDetails(option)) + " \\\n");
        }
      }
      cases.append("    '*:trace:_files' ;;\n");
    }
    return ZSH.formatted(names, cases);
  }

  private static String zshDetails(OptionSpec option) {
    String description =
        "[" + first(option.description()).replaceAll("[\\[\\]\\\\]", "\\\\$0") + "]";
    if (option.arity().max() == 0) {
      return description;
    }
    String files = option.auxiliaryTypes()[0] == Path.class ? "_files" : " ";
    return description
        + ":value:"
        + (choices(option).isEmpty() ? files : "(" + choices(option) + ")");
  }

  private static List<CommandSpec> commands(CommandLine parser) {
    return parser.getSubcommands().values().stream().map(CommandLine::getCommandSpec).toList();
  }

  private static String choices(OptionSpec option) {
    Iterable<String> candidates = option.completionCandidates();
    return candidates == null ? "" : String.join(" ", candidates).toLowerCase(Locale.ROOT);
  }

  private static String first(String[] description) {
    return description.length == 0 ? "" : description[0].replace("%n", " ").replace("%%", "%");
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
