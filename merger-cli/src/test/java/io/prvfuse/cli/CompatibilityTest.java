package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users stored with a released version still opens, and its columns and keys still exist. */
class CompatibilityTest {
  private static final Path TRACE = stored("merged.prv.gz");

  @TempDir Path folder;

  private static Path stored(String name) {
    return ProjectFiles.testdata("compatibility/1/" + name);
  }

  private static List<Map<String, String>> rows(String csv) throws IOException {
    try (CSVParser parser = CSVParser.parse(csv, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return parser.stream().map(CSVRecord::toMap).toList();
    }
  }

  private static Cli mergeAgain(Object... options) {
    List<Path> runs =
        List.of(
            ProjectFiles.testdata("lts/ins_mix.prv.gz"),
            ProjectFiles.testdata("lts/ops_set.prv.gz"));
    return Cli.run("merge", runs, List.of(options)).succeeds();
  }

  @ParameterizedTest
  @CsvSource({"1, merged.prv.gz", "2, merged.prv.gz", "3, merged.otf2"})
  void theStoredTraceReadsAsItsStoredTable(int format, String trace) throws IOException {
    Path stored = ProjectFiles.testdata("compatibility/" + format);
    List<Map<String, String>> expected = rows(Files.readString(stored.resolve("bursts.csv")));
    // Only the table of the merge itself has these columns.
    expected.forEach(
        row -> row.keySet().removeIf(name -> name.matches("(source|duration_ns)@\\d+|estimated")));
    List<Map<String, String>> found =
        rows(Cli.run("bursts", stored.resolve(trace), "--min-duration", "10ms").succeeds().out());
    assertThat(found).hasSameSizeAs(expected).hasSizeGreaterThan(20);
    for (int row = 0; row < found.size(); row++) {
      assertThat(found.get(row)).containsAllEntriesOf(expected.get(row));
    }
  }

  @Test
  void theStoredTraceTakesAnotherRun() {
    Path merged = folder.resolve("more.prv");
    Cli.run("merge", TRACE, ProjectFiles.testdata("lts/ops_cyc.prv.gz"), "-o", merged).succeeds();
    assertThat(Cli.run("bursts", merged).succeeds().out())
        .contains("status@2", "status@3", "PAPI_VEC_SP");
  }

  @Test
  void theStoredDefinitionsStillWork() {
    assertThat(
            Cli.run(
                    "metrics",
                    TRACE,
                    "--definitions",
                    stored("metrics.txt"),
                    "--metrics",
                    "loads_per_branch",
                    "--format",
                    "csv")
                .succeeds()
                .out())
        .contains("loads_per_branch");
  }

  @Test
  void aTableKeepsItsColumns() throws IOException {
    assertThat(
            rows(mergeAgain("--only-confirmed", "--keep-duplicates", "--table", "-").out())
                .get(0)
                .keySet())
        .containsAll(rows(Files.readString(stored("bursts.csv"))).get(0).keySet());
  }

  @ParameterizedTest
  @CsvSource({"1, --only-confirmed, --keep-duplicates", "2, --estimate, --intervals"})
  void aSummaryKeepsItsKeys(int release, String option, String otherOption) throws IOException {
    JsonElement stored = json(ProjectFiles.testdata("compatibility/" + release + "/summary.json"));

    JsonElement found =
        JsonParser.parseString(mergeAgain(option, otherOption, "--json", "-").out());

    assertThat(keys("", found)).containsAll(keys("", stored).toList());
  }

  @Test
  void aDatasetKeepsTheKeysOfItsDescriptionAndTheMeaningOfItsColumns() throws IOException {
    JsonElement stored =
        json(ProjectFiles.testdata("compatibility/2/dataset.parquet.description.json"));
    Path table = folder.resolve("dataset.parquet");

    Cli.run("dataset", ProjectFiles.testdata("lts"), "--estimate", "--max-per-site", 2, "-o", table)
        .succeeds();

    JsonElement found = json(folder.resolve("dataset.parquet.description.json"));
    assertThat(keys("", found)).containsAll(keys("", stored).toList());
    assertThat(columns(found)).containsSubsequence(columns(stored));
  }

  private static JsonElement json(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file));
  }

  private static List<String> columns(JsonElement description) {
    return description.getAsJsonObject().getAsJsonArray("columns").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            column ->
                Stream.of("name", "type", "unit", "role").map(column::get).toList().toString())
        .toList();
  }

  private static Stream<String> keys(String path, JsonElement json) {
    if (json.isJsonObject()) {
      return json.getAsJsonObject().entrySet().stream()
          .flatMap(entry -> keys(path + "/" + entry.getKey(), entry.getValue()));
    }
    return json.isJsonArray()
        ? json.getAsJsonArray().asList().stream().flatMap(element -> keys(path, element))
        : Stream.of(path);
  }
}
