package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.testkit.ProjectFiles;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Code that was written against the released library still compiles and links. The released
 * declarations are kept as text and compiled here, and japicmp compares them with the packaged
 * jars.
 */
class ReleasedApiIT {
  /** The Javadoc of these says that only prvfuse implements them, so they may gain methods. */
  private static final Set<String> OUR_INTERFACES =
      Set.of("Run", "FusedTable", "BurstTable", "FusedBursts", "RunSummary");

  private static final Set<JApiCompatibilityChangeType> NEW_METHOD =
      Set.of(
          JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE,
          JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

  private static final Pattern PACKAGE_OR_TYPE =
      Pattern.compile("(?ms)^package [\\w.]+;|^public [a-z ]+(\\w+)[^\n]*\\{(}|\n.*?^})");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void nothingThatWasReleasedIsGoneOrChanged(int release) throws IOException {
    assertThat(breaks(released(release))).isEmpty();
  }

  /** Each case pretends that the release had the second text in place of the first. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Views | class Gone {}\\npublic final class Views | CLASS_REMOVED
          long bursts() {...} | int bursts() {...} | METHOD_RETURN_TYPE_CHANGED
          List<String> findings() | List<Long> findings() | METHOD_RETURN_TYPE_GENERICS_CHANGED
          Set<Integer> b | Set<Long> b | METHOD_PARAMETER_GENERICS_CHANGED
          RESILIENT, | RESILIENT, GONE, | FIELD_REMOVED
          Amount(long bursts, | Amount(int bursts, | CONSTRUCTOR_REMOVED
          void endRow(); | default void endRow() {} | METHOD_NOW_ABSTRACT
          """)
  void aBreakIsNoticed(String text, String pretended, String kind) throws IOException {
    String api = released(1).replace(text, pretended.translateEscapes());

    assertThat(breaks(api)).anyMatch(fault -> fault.endsWith(kind));
  }

  @Test
  void onlyOurOwnInterfacesMayGainMethods() throws IOException {
    String api = released(1).replaceAll("(?m)^  (int ranks|void endRow)\\(\\);\n", "");

    assertThat(api).doesNotContain("int ranks();");
    assertThat(breaks(api)).singleElement().asString().contains("RowSink", "endRow");
  }

  private static String released(int release) throws IOException {
    return Files.readString(ProjectFiles.testdata("compatibility/" + release + "/api.txt"));
  }

  private List<String> breaks(String api) throws IOException {
    List<Path> jars;
    try (Stream<Path> files = Files.list(Shell.HOME.resolve("lib"))) {
      jars = files.filter(file -> file.toString().endsWith(".jar")).toList();
    }
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    jars.forEach(jar -> options.getClassPathEntries().add(jar.toString()));
    List<JApiCmpArchive> current =
        jars.stream()
            .filter(jar -> jar.getFileName().toString().startsWith("merger-"))
            .map(jar -> new JApiCmpArchive(jar.toFile(), "current"))
            .toList();
    JApiCmpArchive released = new JApiCmpArchive(compile(api).toFile(), "released");
    return new JarArchiveComparator(options)
        .compare(List.of(released), current).stream()
            .filter(type -> type.getOldClass().isPresent())
            .flatMap(ReleasedApiIT::breaksOf)
            .toList();
  }

  private static Stream<String> breaksOf(JApiClass type) {
    String name = type.getFullyQualifiedName();
    Map<JApiCompatibility, String> parts = new IdentityHashMap<>();
    Stream.of(type, type.getSuperclass()).forEach(part -> parts.put(part, name));
    type.getInterfaces().forEach(part -> parts.put(part, name));
    type.getFields().forEach(field -> parts.put(field, name + "." + field.getName()));
    type.getMethods().forEach(it -> parts.put(it.getReturnType(), name + "." + it.getName()));
    for (JApiBehavior callable :
        Stream.concat(type.getConstructors().stream(), type.getMethods().stream()).toList()) {
      parts.put(callable, name + "." + callable.getName());
      callable.getParameters().forEach(part -> parts.put(part, parts.get(callable)));
    }
    boolean mayGrow = OUR_INTERFACES.contains(name.replace("io.prvfuse.api.", ""));
    return parts.entrySet().stream()
        .flatMap(
            part ->
                part.getKey().getCompatibilityChanges().stream()
                    .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                    .filter(change -> !(mayGrow && NEW_METHOD.contains(change.getType())))
                    .map(change -> part.getValue() + ": " + change.getType()));
  }

  /** Gives each type of the text a source file, and returns the jar of them all. */
  private Path compile(String api) throws IOException {
    String imports = api.substring(0, api.indexOf("\npackage "));
    Path classes = folder.resolve("classes");
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", "" + classes));
    arguments.addAll(List.of("-d", "" + classes));
    String packageLine = "";
    for (Matcher next = PACKAGE_OR_TYPE.matcher(api); next.find(); ) {
      if (next.group(1) == null) {
        packageLine = next.group();
      } else {
        Path source = Files.createTempDirectory(folder, "").resolve(next.group(1) + ".java");
        String type = next.group().replace("{...}", "{ throw null; }");
        arguments.add(Files.writeString(source, packageLine + imports + type).toString());
      }
    }
    run("javac", arguments.toArray(String[]::new));
    Path jar = folder.resolve("released.jar");
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said, true);
    int exitCode = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments);
    assertThat(exitCode).as("%s said: %s", tool, said).isZero();
  }
}
