package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.cli.internal.command.Commands;
import io.prvfuse.cli.internal.share.Completions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class PrvfuseTest {
  private static final int SCREEN_LINES = 30;

  static Stream<String> commands() {
    return Commands.names().stream();
  }

  @Test
  void printsItsVersion() {
    assertThat(Cli.run("--version").succeeds().out()).matches("prvfuse \\d+\\.\\d+\\.\\d+\\S*\n");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpListsTheCommand(String command) {
    assertThat(Cli.run("--help").succeeds().out()).contains("\n  " + command + " ");
    assertThat(Cli.run("help", command)).isEqualTo(Cli.run(command, "--help"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpHasExamplesThatParse(String command) {
    String help = Cli.run(command, "--help").succeeds().out();
    List<String> examples =
        help.substring(help.indexOf("\nExample"))
            .replace("\\\n", " ")
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("prvfuse " + command + " "))
            .toList();

    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      String[] words = example.replaceAll("^prvfuse | [|>].*", "").split(" +");
      assertThat(Commands.parser(command).parseArgs(words).hasSubcommand()).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpListsEachOptionOnce(String command) {
    List<String> lines = Cli.run(command, "--help-all").succeeds().out().lines().toList();

    for (OptionSpec option :
        Commands.parser("").getSubcommands().get(command).getCommandSpec().options()) {
      assertThat(lines)
          .filteredOn(line -> line.matches("  (-\\w,|   ) " + option.longestName() + "([= ].*)?"))
          .hasSize(1);
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpFitsOneScreenAndPointsToTheRest(String command) {
    String help = Cli.run(command, "--help").succeeds().out();

    assertThat(help.lines()).hasSizeLessThanOrEqualTo(SCREEN_LINES);
    assertThat(help).contains(command + " --help-all");
  }

  @Test
  void expertOptionsAreListedOnRequest() {
    List<String> expert = List.of("--scale", "--fill", "clustering-suite", "--step=", "--weights=");

    assertThat(Cli.run("merge", "--help").out())
        .contains("--output=", "--table=", "--report=", "--estimate")
        .doesNotContain(expert);
    assertThat(Cli.run("merge", "--help-all").out()).contains(expert);
  }

  @Test
  void wrongCommandLinesExitWithTwoAndSayWhatToDo() {
    Cli.run().fails(2, "no command", "merge");
    Cli.run("marge", "a.prv").fails(2, "there is no command 'marge'", "merge");
    Cli.run("bursts", "a", "b").fails(2, "too many arguments: 'b'");
    Cli.run("bursts", "-o", "a.prv", "b.prv").fails(2, "a.prv is the name of a trace");
    Cli.run("merge").fails(2, "TRACE", "prvfuse merge --help");
    Cli.run("merge", "a", "b", "--tabel", "t.csv").fails(2, "--tabel", "Did you mean --table?");
    Cli.run("merge", "a", "b", "--strategy", "best").fails(2, "'best'", "auto, paper, direct");
    Cli.run("merge", "a", "b", "--metrics=ipc").fails(2, "'--metrics' takes no value here");
    Cli.run("merge", "a", "b", "--threads", "many").fails(2, "'many' is not a whole number");
    Cli.run("merge", "a", "b", "--threshold", "0,3").fails(2, "'0,3' is not a number");
  }

  @Test
  void errorIsIndentedUnderItsCause() {
    assertThat(Cli.run("info", "none.prv").fails(1).err())
        .matches("error: none.prv: [^\n]+\\.\n {7}[A-Z][^\n]+\n");
  }

  @ParameterizedTest
  @CsvSource({
    "me, merge metrics",
    "merge a.prv --str, --strategy",
    "merge --strategy pa, paper pattern",
    "bursts --rows p, pieces",
    "merge --quiet a, ''"
  })
  void bashCompletes(String typed, String offered, @TempDir Path folder) throws IOException {
    String press = "COMP_WORDS=(prvfuse " + typed + "); COMP_CWORD=" + typed.split(" ").length;
    String script =
        Completions.bash(Commands.parser("")) + press + "; _prvfuse || true; echo ${COMPREPLY[*]}";

    assertThat(new Shell(folder).run(script).succeeds().out()).isEqualTo(offered + "\n");
  }

  @Test
  void zshCompletionHoldsEveryOption() {
    CommandLine parser = Commands.parser("");
    String completion = Completions.zsh(parser);

    for (CommandLine command : parser.getSubcommands().values()) {
      for (OptionSpec option : command.getCommandSpec().options()) {
        assertThat(completion).contains("'" + option.longestName() + "[");
      }
    }
  }
}
