package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher of a checkout, with a script in Maven's place that counts the builds. */
class LauncherTest {
  private static final String CHECKOUT =
      """
      mkdir -p 'my checkout'/{.mvn,testdata/lts,merger-cli/src/main} tools elsewhere
      cp "$PROJECT/prvfuse" 'my checkout'
      touch 'my checkout'/{pom.xml,merger-cli/pom.xml,merger-cli/src/main/A.java}
      find 'my checkout' -exec touch -t 202001010000 {} +
      ln -s '../my checkout/prvfuse' elsewhere/link
      cat >tools/mvn <<'END'
      #!/bin/sh
      echo build >>"$BUILDS"
      echo "Maven talks"
      [ ! -e merger-cli/src/main/Broken.java ] || exit 1
      mkdir -p merger-cli/target/prvfuse/bin
      printf '#!/bin/sh\\necho "ran $1 in ${PWD##*/}"\\n' >merger-cli/target/prvfuse/bin/prvfuse
      chmod +x merger-cli/target/prvfuse/bin/prvfuse
      END
      chmod +x tools/mvn
      export PATH=$PWD/tools:$PATH BUILDS=$PWD/builds
      sources=$PWD/'my checkout/merger-cli/src/main'
      cd elsewhere
      """;

  @TempDir Path folder;

  private Cli run(String script) throws IOException {
    return new Shell(folder).run(CHECKOUT + script);
  }

  @Test
  void buildsOnceAndKeepsMavenOffStandardOutput() throws IOException {
    assertThat(run("./link 'a b'; ./link c").succeeds().out())
        .isEqualTo("ran a b in elsewhere\nran c in elsewhere\n");
    assertThat(folder.resolve("builds")).content().hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo >>", "rm "})
  void buildsAgainWhenASourceChangesOrGoes(String change) throws IOException {
    String ageTheBuild = "touch -t 202101010000 ../my*/target/launcher/current";
    run("./link; " + ageTheBuild + "; ./link; " + change + "\"$sources/A.java\"; ./link")
        .succeeds();

    assertThat(folder.resolve("builds")).content().hasLineCount(2);
  }

  @Test
  void severalMayStartAtOnce() throws IOException {
    assertThat(run("for n in 1 2 3 4; do ./link x & done | cat").succeeds().out())
        .isEqualTo("ran x in elsewhere\n".repeat(4));
  }

  @Test
  void failedBuildShowsItsLogAndRunsNothing() throws IOException {
    Cli result = run("touch \"$sources/Broken.java\"; ./link");

    assertThat(result.fails(1, "Maven talks", "the build failed").out()).isEmpty();
  }
}
