package io.prvfuse.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A completion function for zsh, which shows each option's description. */
final class ZshCompletion {
  private ZshCompletion() {}

  static String of(CommandLine parser) {
    List<CommandSpec> commands =
        parser.getSubcommands().values().stream().map(CommandLine::getCommandSpec).toList();
    StringBuilder script = new StringBuilder("#compdef prvfuse\n\nlocal -a commands=(\n");
    for (CommandSpec command : commands) {
      script.append(
          "  " + quoted(command.name() + ":" + first(command.usageMessage().description())));
      script.append('\n');
    }
    script.append(")\nif (( CURRENT == 2 )); then\n  _describe command commands\n  return\nfi\n");
    script.append("shift words\n(( CURRENT-- ))\ncase $words[1] in\n");
    for (CommandSpec command : commands) {
      script.append("  " + command.name() + ") _arguments \\\n");
      for (OptionSpec option : command.options()) {
        Stream.of(option.names())
            .forEach(name -> script.append("    " + quoted(name + rest(option)) + " \\\n"));
      }
      script.append("    '*:trace:_files' ;;\n");
    }
    return script.append("esac\n").toString();
  }

  private static String rest(OptionSpec option) {
    String description =
        "[" + first(option.description()).replaceAll("[\\[\\]\\\\]", "\\\\$0") + "]";
    if (option.arity().max() == 0) {
      return description;
    }
    Iterable<String> candidates = option.completionCandidates();
    String files = option.auxiliaryTypes()[0] == Path.class ? "_files" : " ";
    return description
        + ":value:"
        + (candidates == null
            ? files
            : "(" + String.join(" ", candidates).toLowerCase(Locale.ROOT) + ")");
  }

  private static String first(String[] description) {
    return description.length == 0 ? "" : description[0].replace("%n", " ").replace("%%", "%");
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
