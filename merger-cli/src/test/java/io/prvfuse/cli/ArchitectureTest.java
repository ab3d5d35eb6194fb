package io.prvfuse.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import io.prvfuse.analysis.plan.EventChooser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("testkit"))
          .importPackages("io.prvfuse");

  @ParameterizedTest
  @ValueSource(strings = {"api", "paraver", "heuristics", "analysis", "tables"})
  void libraryModuleNeedsNoOtherThanTheApi(String module) {
    noClasses()
        .that()
        .resideInAPackage("io.prvfuse." + module + "..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("io\\.prvfuse\\.(?!api\\.|" + module + "\\.).*|picocli\\..*")
        .check(PRODUCT);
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
}
