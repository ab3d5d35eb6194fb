package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobArrayTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "programs/farm, 3, --keep-duplicates",
    "programs/farm, 2, --estimate --intervals",
    "programs/farm, 2, --columns=clustering-suite",
    "programs/mumps, 2, --scale --fill",
    "programs/stream, 2, --metrics",
    "lts, 3, --only-confirmed --min-duration=1us --rows=pieces",
    "lulesh, 7, --base=2 --strategy=paper --columns=clustering"
  })
  void joinedPartsEqualASingleMerge(String program, int parts, String options) throws IOException {
    List<String> merge = Cli.words(merge(program), List.of(options.split(" ", -1)));
    String summary = Cli.run(merge).succeeds().out();
    Path table = Files.move(folder.resolve("t.csv"), folder.resolve("single.csv"));
    Path json = Files.move(folder.resolve("s.json"), folder.resolve("single.json"));

    runParts(merge, parts);
    assertThat(step(merge, parts, "join").succeeds().out()).isEqualTo(summary);
    assertThat(folder.resolve("t.csv")).hasSameBinaryContentAs(table);
    assertThat(folder.resolve("s.json")).hasSameTextualContentAs(json);
  }

  @ParameterizedTest
  @CsvSource({"programs/farm, true", "lulesh, false"})
  void joinWritesRowsAgainOnlyWhereWorkMoved(String program, boolean moved) throws IOException {
    runParts(merge(program), 2);
    step(merge(program), 2, "join").succeeds();
    assertThat(Files.exists(folder.resolve("jobs/parts/2.joined.csv"))).isEqualTo(moved);
  }

  @Test
  void failedPartsAreNamedAndCanBeRunAgainAlone() throws IOException {
    List<String> merge = merge("lulesh");
    runParts(merge, 7);
    Path parts = folder.resolve("jobs/parts");
    Files.writeString(parts.resolve("1.csv"), "cut");
    byte[] pairs = Files.readAllBytes(parts.resolve("2.pairs"));
    Files.write(parts.resolve("2.pairs"), Arrays.copyOf(pairs, pairs.length / 2));
    Files.move(
        parts.resolve("3.pairs"), parts.resolve("4.pairs"), StandardCopyOption.REPLACE_EXISTING);
    step(Cli.words(merge, "--min-duration=1ms"), 7, 5).succeeds();
    step(Cli.words(merge, "--anchor=none"), 7, 6).succeeds();

    step(merge, 7, "join")
        .fails(
            1,
            "the rows of part 1 are damaged",
            "part 2 is damaged",
            "part 3 did not finish",
            "part 4 was made from other runs",
            "part 5 was made with other options",
            "part 6 was made from other runs, with other options",
            "submit.sh --only 1,2,3,4,5,6\n");
    assertThat(folder.resolve("t.csv")).doesNotExist();

    Stream.of(1, 2, 3, 4, 5, 6).forEach(part -> step(merge, 7, part).succeeds());
    step(merge, 7, "join").succeeds();
  }

  @ParameterizedTest
  @CsvSource({"t.csv, 2.csv", "t.parquet, 2.parquet", "t.csv, 2.pairs"})
  void aFlippedBitOrZerosAnywhereInAPartAreRefused(String table, String file) throws IOException {
    List<String> merge = Cli.words("merge", copyOfRuns(), "--table", folder.resolve(table));
    runParts(merge, 2);
    Path part = folder.resolve("jobs/parts").resolve(file);
    byte[] whole = Files.readAllBytes(part);
    for (int at : new int[] {0, whole.length / 2, whole.length - 2}) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 1;
      byte[] zeroed = whole.clone();
      Arrays.fill(zeroed, at, Math.min(whole.length, at + 4096), (byte) 0);
      for (byte[] damaged : List.of(flipped, zeroed)) {
        Files.write(part, damaged);
        step(merge, 2, "join").fails(1, "part 2 ", "damaged", "--only 2\n");
        assertThat(folder.resolve(table)).doesNotExist();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.pcf, MPI_Reduce, MPI_Bcast",
    "b.pcf, MPI_Barrier, MPI_Test",
    "b.prv, :42000050:1, :42000050:2"
  })
  void anInputThatChangedBetweenTheStepsIsNamed(String file, String was, String is)
      throws IOException {
    List<String> merge = Cli.words("merge", copyOfRuns(), "--table", folder.resolve("t.csv"));
    step(merge, 2, 1).succeeds();
    Path input = folder.resolve(file);
    assertThat(input).content().contains(was);
    Files.writeString(input, Files.readString(input).replace(was, is));
    step(merge, 2, 2).succeeds();
    step(merge, 2, "join")
        .fails(1, "part 1 was made before", file.replace("pcf", "prv"), "--only 1\n");
    assertThat(folder.resolve("t.csv")).doesNotExist();
  }

  @Test
  void onlyTheJoinJudgesTheMatch() throws IOException {
    List<String> merge = Cli.words(merge("programs/mumps"), "--min-match=100");
    runParts(merge, 2);
    step(merge, 2, "join").fails(3, "match in only");
  }

  @Test
  void jobsRepeatTheCommandLineAndNothingIsMergedYet() throws IOException {
    Path jobs = folder.resolve("jobs");
    Cli written =
        Cli.run(merge("lts"), "--parts=4", "--job-array", jobs, "--anchor", "a $b").succeeds();
    assertThat(written.out()).contains("submit.sh --time=MINUTES");
    assertThat(jobs.resolve("submit.sh")).content().contains("1-3 index.sbatch", "${only:-1-4}");
    assertThat(jobs.resolve("join.sbatch"))
        .content()
        .containsOnlyOnce("--parts")
        .containsOnlyOnce("--job-array")
        .contains("--step=join", "--index-folder=", "--anchor 'a $b'");
    assertThat(folder.resolve("t.csv")).doesNotExist();
    Cli.run(merge("lts"), "--parts=4", "--job-array", jobs).fails(1, "--force");
  }

  @ParameterizedTest
  @CsvSource({"1000, false", "1001, true"})
  void morePartsThanSlurmUsuallyAllowsAreWarnedOf(int parts, boolean warned) throws IOException {
    Cli written = Cli.run(merge("lts"), "--parts", parts, "--job-array", folder.resolve("jobs"));

    assertThat(written.succeeds().err().contains("MaxArraySize")).isEqualTo(warned);
  }

  @Test
  void wrongOptionsAreRefused() throws IOException {
    List<String> array = Cli.words(merge("lts"), "--job-array", folder.resolve("jobs"));
    Cli.run(merge("lts"), "--parts=2").fails(2, "need --job-array");
    Cli.run(array).fails(2, "needs --parts");
    Cli.run(array, "--parts=2", "--step=3").fails(2, "from 1 to 2");
    Cli.run(array, "--parts=2", "--ranks=1-2").fails(2, "leave out --ranks");
    Cli.run(array, "--parts=2", "--pairs=-").fails(2, "standard output");
    Cli.run(array, "--parts=2", "absent.prv").fails(1, "no such file");
  }

  private List<String> merge(String program) throws IOException {
    try (Stream<Path> files = Files.list(ProjectFiles.testdata(program))) {
      List<Path> traces =
          files.filter(file -> file.toString().endsWith(".prv.gz")).sorted().toList();
      return Cli.words(
          "merge", traces, "--table", folder.resolve("t.csv"), "--json", folder.resolve("s.json"));
    }
  }

  /** Two small runs that a test may change. */
  private List<Path> copyOfRuns() throws IOException {
    List<Path> copies = List.of(folder.resolve("a.prv"), folder.resolve("b.prv"));
    for (int run = 0; run < copies.size(); run++) {
      List<Path> from =
          Paraver.files(
              ProjectFiles.testdata(
                  "programs/stream/" + (run == 0 ? "ins_mix" : "ops") + ".prv.gz"));
      try (InputStream in = new GZIPInputStream(Files.newInputStream(from.get(0)))) {
        Files.copy(in, copies.get(run));
      }
      Files.copy(from.get(1), Paraver.files(copies.get(run)).get(1));
    }
    return copies;
  }

  private void runParts(List<String> merge, int parts) {
    for (int part = 1; part <= parts; part++) {
      step(merge, parts, part).succeeds();
    }
  }

  private Cli step(List<String> merge, int parts, Object step) {
    return Cli.run(merge, "--job-array", folder.resolve("jobs"), "--parts", parts, "--step", step);
  }
}
