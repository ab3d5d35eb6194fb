package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.cli.internal.command.Commands;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Every command, option and table column of the released versions still exists. */
class ReleasedCommandsTest {
  static List<String> options() throws IOException {
    return released("options.txt");
  }

  /** Each command line once, with the header that each release printed for it. */
  static Stream<Arguments> tables() throws IOException {
    List<String> lines = released("tables.txt");
    Map<String, List<String>> headers = new LinkedHashMap<>();
    for (int line = 0; line < lines.size(); line += 2) {
      headers
          .computeIfAbsent(lines.get(line), command -> new ArrayList<>())
          .add(lines.get(line + 1).strip());
    }
    return headers.entrySet().stream().map(table -> Arguments.of(table.getKey(), table.getValue()));
  }

  @ParameterizedTest
  @MethodSource("options")
  void commandKeepsItsOptions(String line) {
    List<String> words = List.of(line.split(" "));
    CommandLine parser = Commands.parser("");
    CommandLine command =
        words.get(0).equals("prvfuse") ? parser : parser.getSubcommands().get(words.get(0));

    assertThat(command).as("the command " + words.get(0)).isNotNull();
    assertThat(command.getCommandSpec().options().stream().flatMap(option -> spellings(option)))
        .containsAll(words.subList(1, words.size()));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void tableKeepsItsColumnsInTheirOrder(String commandLine, List<String> headers) {
    List<String> arguments =
        Stream.of(commandLine.split(" "))
            .map(word -> word.startsWith("testdata/") ? ProjectFiles.root() + "/" + word : word)
            .toList();

    String found = Cli.run(arguments).succeeds().out().lines().findFirst().orElseThrow();

    assertThat(headers)
        .allSatisfy(header -> assertThat(found.split(",")).containsSubsequence(header.split(",")));
  }

  private static Stream<String> spellings(OptionSpec option) {
    List<String> endings = new ArrayList<>();
    if (option.arity().min() == 0) {
      endings.add("");
    }
    if (option.completionCandidates() != null) {
      option.completionCandidates().forEach(it -> endings.add("=" + it.toLowerCase(Locale.ROOT)));
    }
    if (option.arity().max() > 0) {
      endings.add("=");
    }
    return Stream.of(option.names()).flatMap(name -> endings.stream().map(name::concat));
  }

  private static List<String> released(String name) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String release : List.of("1", "2")) {
      lines.addAll(
          Files.readAllLines(ProjectFiles.testdata("compatibility/" + release + "/" + name)));
    }
    return lines.stream().filter(line -> !line.startsWith("#")).toList();
  }
}
