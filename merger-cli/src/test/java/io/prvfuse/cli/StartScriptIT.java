package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartScriptIT {
  private static final String TABLE = "prvfuse merge testdata/lts/*.prv.gz --table - --quiet";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void prepare() throws IOException {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "xx_XX.UTF-8"})
  void pathsWithSpacesAndAccentsWorkInAnyLocale(String locale) throws IOException {
    String script =
        """
        mv testdata/lts 'año 1'
        LC_ALL=%s prvfuse merge 'año 1'/*.prv.gz -o 'é/ü ñ.prv'
        test -s 'é/ü ñ.pcf'
        rm -r 'año 1' é
        """;

    assertThat(shell.run(script.formatted(locale)).succeeds().out())
        .contains("año 1/ins_mix.prv.gz", "é/ü ñ.prv");
  }

  @Test
  void localeWithDecimalCommasChangesNothing() throws IOException {
    String merge =
        "prvfuse merge testdata/lts/*.prv.gz --threshold 0.25 --columns clustering -f"
            + " -o m.prv --table m.csv --json m.json; cat m.csv m.json m.pcf";
    String turkish = "PRVFUSE_JAVA_OPTS='-Duser.language=tr -Duser.country=TR' ";

    assertThat(shell.run(turkish + merge)).isEqualTo(shell.run(merge).succeeds());
  }

  @Test
  void classesComeFromTheArchive() throws IOException {
    shell.run("PRVFUSE_JAVA_OPTS=-Xlog:class+load:file=loaded " + TABLE).succeeds();

    assertThat(folder.resolve("loaded"))
        .content()
        .contains(".MergeCommand source: shared objects file");
  }

  @Test
  void archiveThatDoesNotFitIsHarmless() throws IOException {
    String spoiled =
        """
        cp -R "$PROJECT/merger-cli/target/prvfuse" copy
        copy/bin/prvfuse --version >/dev/null
        for archive in copy/cache/*.jsa; do rm -f "$archive"; echo spoiled >"$archive"; done
        copy/bin/""";

    assertThat(shell.run(spoiled + TABLE)).isEqualTo(shell.run(TABLE).succeeds());
  }

  @Test
  void heapMayGrowWithinTheJobUnlessTheUserFixesIt() throws IOException {
    String flags = "PRVFUSE_JAVA_OPTS='-XX:+UseG1GC -XX:+PrintCommandLineFlags' prvfuse -V 2>&1";

    // Seventy percent of 4,000 MB.
    for (String job :
        List.of("SLURM_MEM_PER_NODE=4000 ", "SLURM_MEM_PER_CPU=1000 SLURM_CPUS_ON_NODE=4 ")) {
      assertThat(shell.run(job + flags).succeeds().out()).contains("MaxHeapSize=" + (2800L << 20));
    }
    assertThat(shell.run("PRVFUSE_HEAP=2GB " + flags).out()).contains("MaxHeapSize=2147483648");
    shell.run("PRVFUSE_JAVA_OPTS=-Xmx300m prvfuse -V").succeeds();
    shell.run("ulimit -v 4000000; prvfuse -V").succeeds();
    shell.run("PRVFUSE_HEAP=4 prvfuse -V").fails(2, "PRVFUSE_HEAP", "4g");
  }

  @Test
  void missingOrOldJavaIsNamed() throws IOException {
    String oldJava =
        """
        mkdir -p old/bin
        printf '#!/bin/sh\\necho openjdk version \\\\"1.8.0_402\\\\" >&2\\n' >old/bin/java
        chmod +x old/bin/java
        JAVA_HOME=$PWD/old prvfuse -V
        """;

    shell.run("JAVA_HOME=$PWD/none prvfuse -V").fails(1, "there is no java in");
    shell.run(oldJava).fails(1, "is Java 8", "17 or later");
  }
}
