package io.prvfuse.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import io.prvfuse.analysis.plan.EventChooser;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("testkit"))
          .importPackages("io.prvfuse");

  private static final int MOST_CLASSES_IN_A_PACKAGE = 16;
  private static final Pattern FLAG_IN_A_STRING = Pattern.compile("(?m)^[^/*\n]*\".*--[a-z].*");

  @ParameterizedTest
  @CsvSource({
    "api, api",
    "paraver, api",
    "otf2, api",
    "heuristics, api",
    "analysis, api",
    "tables, api",
    "report, api|heuristics|analysis"
  })
  void libraryModuleUsesOnlyTheseOthers(String module, String others) {
    noClasses()
        .that()
        .resideInAPackage("io.prvfuse." + module + "..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("io\\.prvfuse\\.(?!(" + others + "|" + module + ")\\.).*|picocli\\..*")
        .check(PRODUCT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"paraver", "otf2", "heuristics", "analysis", "tables", "report", "cli"})
  void internalPackagesAreTheModulesOwnAndFormNoCycle(String module) {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.prvfuse." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.prvfuse." + module + ".internal..")
        .check(PRODUCT);
    slices()
        .matching("io.prvfuse." + module + ".internal.(**)")
        .should()
        .beFreeOfCycles()
        .check(PRODUCT);
  }

  @Test
  void internalPackagesAreSmall() {
    Map<String, Long> sizes =
        PRODUCT.stream()
            .filter(type -> isInternal(type) && type.isTopLevelClass())
            .filter(type -> !type.getSimpleName().equals("package-info"))
            .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

    assertThat(sizes)
        .isNotEmpty()
        .allSatisfy(
            (name, size) ->
                assertThat(size).as(name).isLessThanOrEqualTo(MOST_CLASSES_IN_A_PACKAGE));
  }

  @Test
  void noPublicSignatureNamesAnInternalType() {
    List<String> signatures = new ArrayList<>();
    for (JavaClass type : PRODUCT.stream().filter(ArchitectureTest::isForUsers).toList()) {
      Class<?> loaded = type.reflect();
      signatures.add(
          loaded
              + " extends "
              + loaded.getGenericSuperclass()
              + List.of(loaded.getGenericInterfaces()));
      Stream.of(loaded.getConstructors()).map(Executable::toGenericString).forEach(signatures::add);
      Stream.of(loaded.getMethods()).map(Executable::toGenericString).forEach(signatures::add);
      Stream.of(loaded.getFields()).map(Field::toGenericString).forEach(signatures::add);
    }

    assertThat(signatures).isNotEmpty();
    assertThat(signatures.stream().filter(signature -> signature.contains(".internal."))).isEmpty();
  }

  /** The exceptions write command lines: that of a merge's provenance, and job scripts. */
  @ParameterizedTest
  @ValueSource(strings = {"api", "paraver", "otf2", "heuristics", "analysis", "tables", "report"})
  void libraryMessagesNameNoFlag(String module) throws IOException {
    try (Stream<Path> files =
        Files.walk(ProjectFiles.root().resolve("merger-" + module + "/src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Stream.of(
                "MergeSettings.java", "SlurmScript.java", "ExtraeSteps.java", "ArrayScripts.java")
            .noneMatch(file::endsWith)) {
          assertThat(
                  FLAG_IN_A_STRING
                      .matcher(Files.readString(file))
                      .results()
                      .map(MatchResult::group))
              .as("%s should name a Setting in place of a flag", file)
              .isEmpty();
        }
      }
    }
  }

  @Test
  void matchingAndAnalysisTouchNoFileAndStartNoProgram() {
    noClasses()
        .that()
        .resideInAnyPackage("io.prvfuse.heuristics..", "io.prvfuse.analysis..")
        .and()
        .doNotBelongToAnyOf(EventChooser.class)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(io\\.(RandomAccess)?File.*|nio\\.file\\.Files|nio\\.channels\\..*"
                + "|lang\\.Process.*)|io\\.prvfuse\\.api\\.Outputs")
        .check(PRODUCT);
  }

  @Test
  void nothingPrintsPastTheTerminal() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Prvfuse.class)
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
  }

  @Test
  void onlyTheMainClassOfTheCommandLineIsPublic() {
    classes()
        .that()
        .resideInAPackage("io.prvfuse.cli")
        .and()
        .areTopLevelClasses()
        .and()
        .arePublic()
        .should()
        .be(Prvfuse.class)
        .check(PRODUCT);
  }

  private static boolean isInternal(JavaClass type) {
    return type.getPackageName().contains(".internal");
  }

  private static boolean isForUsers(JavaClass type) {
    return !isInternal(type)
        && type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isForUsers).orElse(true);
  }
}
