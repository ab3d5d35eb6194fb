package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.cli.internal.command.Commands;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Every command, option and table column of the released version still exists. */
class ReleasedCommandsTest {
  static List<String> options() throws IOException {
    return released("options.txt");
  }

  static Stream<Arguments> tables() throws IOException {
    List<String> lines = released("tables.txt");
    return IntStream.range(0, lines.size() / 2)
        .mapToObj(table -> Arguments.of(lines.get(2 * table), lines.get(2 * table + 1).strip()));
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
  void tableKeepsItsColumnsInTheirOrder(String commandLine, String header) {
    List<String> arguments =
        Stream.of(commandLine.split(" "))
            .map(word -> word.startsWith("testdata/") ? ProjectFiles.root() + "/" + word : word)
            .toList();

    String found = Cli.run(arguments).succeeds().out().lines().findFirst().orElseThrow();

    assertThat(found.split(",")).containsSubsequence(header.split(","));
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
    return Files.readAllLines(ProjectFiles.testdata("compatibility/1/" + name)).stream()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }
}
