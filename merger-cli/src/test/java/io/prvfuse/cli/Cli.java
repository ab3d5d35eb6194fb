package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.testkit.ProjectFiles;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One command line that was run in this process, and what came of it. */
record Cli(int exitCode, String out, String err) {
  /** Runs prvfuse. An argument may be text, a path, a number, or a list of such. */
  static Cli run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        Prvfuse.run(new Terminal(out, err, false), words(arguments).toArray(String[]::new));
    return new Cli(
        exitCode, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  static List<String> words(Object... arguments) {
    return Stream.of(arguments)
        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
        .map(String::valueOf)
        .toList();
  }

  /** The three traces of {@code lulesh} or {@code lts}, in the order of a shell's glob. */
  static List<Path> traces(String program) {
    return Stream.of("ins_mix", "ops_cyc", "ops_set")
        .map(set -> ProjectFiles.testdata(program + "/" + set + ".prv.gz"))
        .toList();
  }

  /** Asserts that the exit code is 0. */
  Cli succeeds() {
    assertThat(exitCode).as("the exit code, after: %s", err).isZero();
    return this;
  }

  /** Asserts the exit code, and an error with these words and with no stack trace. */
  Cli fails(int expectedCode, String... words) {
    assertThat(exitCode).as("the exit code, after: %s", err).isEqualTo(expectedCode);
    assertThat(err).contains("error: ").doesNotContain("Exception", "has a bug");
    Stream.of(words).forEach(word -> assertThat(err).contains(word));
    return this;
  }
}
