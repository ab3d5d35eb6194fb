package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples, page by page, in a folder that has {@code testdata}. */
class DocsIT {
  private static final Pattern COMMAND = Pattern.compile("(?m)(^|[\\s(])(\\./)?prvfuse +[-a-z]");
  private static final String IMPORTS =
      Stream.of(
              "java.nio.file",
              "java.util",
              "io.prvfuse.api",
              "io.prvfuse.paraver",
              "io.prvfuse.heuristics",
              "io.prvfuse.analysis",
              "io.prvfuse.analysis.metrics",
              "io.prvfuse.analysis.plan",
              "io.prvfuse.report",
              "io.prvfuse.tables")
          .map(name -> "import " + name + ".*;\n")
          .collect(Collectors.joining());

  // A fragment may take these two for granted.
  private static final String OPENING =
      """
      class Page {
        static List<Path> paths =
            List.of(Path.of("testdata/lts/ops_cyc.prv.gz"), Path.of("testdata/lts/ops_set.prv.gz"));
        static FusedTable fused = Fusion.withDefaults().fuse(Paraver.readAll(paths));

        public static void main(String[] args) throws Exception {
      """;

  @TempDir Path folder;

  static Stream<String> pagesWithCommands() throws IOException {
    return pages().filter(page -> !commandBlocks(page).isEmpty());
  }

  static Stream<String> pagesWithJava() throws IOException {
    return pages().filter(page -> !blocks(page, "java").isEmpty());
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void commandsSucceed(String page) throws IOException {
    // The build that runs this test does not start itself again.
    String skipBuilds = "mvn() { :; }\n";
    new Shell(folder)
        .run(skipBuilds + "set -x\n" + String.join("", commandBlocks(page)))
        .succeeds();
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void javaCompilesAndRuns(String page) throws IOException {
    StringBuilder imports = new StringBuilder(IMPORTS);
    StringBuilder statements = new StringBuilder();
    for (String block : blocks(page, "java")) {
      statements.append("{\n");
      block
          .lines()
          .forEach(line -> (line.startsWith("import ") ? imports : statements).append(line + "\n"));
      statements.append("}\n");
    }
    Files.writeString(folder.resolve("Page.java"), imports + OPENING + statements + "}}\n");

    new Shell(folder)
        .run(
            "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -cp \"$PROJECT/merger-cli/target/prvfuse/lib/*\" Page.java")
        .succeeds();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFiles(String page) {
    Path file = ProjectFiles.root().resolve(page);
    Stream<String> targets =
        Pattern.compile("\\]\\(([^)#:\\s]+)[)#]")
            .matcher(text(page))
            .results()
            .map(link -> link.group(1));

    assertThat(targets.filter(target -> !Files.exists(file.resolveSibling(target)))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToHeadings(String page) {
    assertThat(Pattern.compile("\\]\\(([^)#:\\s]*)#([^)]+)\\)").matcher(text(page)).results())
        .allSatisfy(
            link -> {
              String target =
                  link.group(1).isEmpty()
                      ? page
                      : Path.of(page).resolveSibling(link.group(1)).toString();
              assertThat(headings(target)).as(link.group()).contains(link.group(2));
            });
  }

  /** A page's headings, spelt as in a link. */
  private static Stream<String> headings(String page) {
    return text(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'));
  }

  static Stream<String> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ProjectFiles.root().resolve("docs"))) {
      return Stream.concat(Stream.of("README.md"), docs.map(file -> "docs/" + file.getFileName()))
          .filter(page -> page.endsWith(".md"))
          .sorted()
          .toList()
          .stream();
    }
  }

  /** The blocks that run prvfuse, or that write a file for it with a here-document. */
  private static List<String> commandBlocks(String page) {
    return blocks(page, "sh").stream()
        .filter(block -> COMMAND.matcher(block).find() || block.contains("<<"))
        .toList();
  }

  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?ms)^ *```" + language + "\n(.*?)^ *```")
        .matcher(text(page))
        .results()
        .map(block -> block.group(1).stripIndent())
        .toList();
  }

  private static String text(String page) {
    try {
      return Files.readString(ProjectFiles.root().resolve(page));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
