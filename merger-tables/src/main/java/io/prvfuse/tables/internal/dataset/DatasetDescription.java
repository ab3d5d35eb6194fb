package io.prvfuse.tables.internal.dataset;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.GsonBuilder;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.internal.Release;
import io.prvfuse.tables.Dataset;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JSON that says what a training table holds and how it was made. Components are its keys. */
record DatasetDescription(
    int format,
    String prvfuse,
    Options options,
    List<ProgramEntry> programs,
    List<ColumnEntry> columns) {
  private static final int FORMAT_VERSION = 1;

  record Options(
      long minDurationNs,
      boolean estimates,
      @Nullable Long maxPerSite,
      long seed,
      long fromNs,
      @Nullable Long toNs) {}

  record ProgramEntry(
      String application, List<RunEntry> runs, String mergeOptions, Dataset.Program summary) {}

  record RunEntry(String path, boolean base, List<String> counters) {}

  record ColumnEntry(String name, String type, String unit, String role, List<String> leakFor) {}

  static String json(
      List<Column> columns,
      List<TrainingColumn> defined,
      List<ProgramRows> programs,
      List<Dataset.Program> summaries,
      RowRules rules) {
    DatasetDescription description =
        new DatasetDescription(
            FORMAT_VERSION,
            Release.version(),
            new Options(
                rules.minDurationNs(),
                rules.estimates(),
                rules.isCapped() ? rules.mostPerSite() : null,
                rules.seed(),
                rules.window().fromNs(),
                rules.window().toNs() < TimeWindow.ALL.toNs() ? rules.window().toNs() : null),
            IntStream.range(0, programs.size())
                .mapToObj(i -> entry(programs.get(i), summaries.get(i)))
                .toList(),
            IntStream.range(0, columns.size())
                .mapToObj(i -> entry(columns.get(i), defined.get(i)))
                .toList());
    return new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .serializeNulls()
            .setPrettyPrinting()
            .create()
            .toJson(description)
        + "\n";
  }

  private static ColumnEntry entry(Column column, TrainingColumn defined) {
    return new ColumnEntry(
        column.name(),
        column.type().name().toLowerCase(Locale.ROOT),
        defined.unit(),
        defined.role().name().toLowerCase(Locale.ROOT),
        defined.leakFor());
  }

  private static ProgramEntry entry(ProgramRows program, Dataset.Program summary) {
    Run run = program.run();
    List<RunEntry> runs =
        run.provenance()
            .map(
                merge ->
                    merge.inputs().stream()
                        .map(
                            input ->
                                new RunEntry(
                                    path(run, input),
                                    input.run() == merge.baseRun(),
                                    input.counters()))
                        .toList())
            .orElse(List.of(new RunEntry(run.path().toString(), true, program.counters())));
    return new ProgramEntry(
        program.name(), runs, run.provenance().map(Provenance::options).orElse(""), summary);
  }

  /** A merged trace keeps only the names of its runs' files. */
  private static String path(Run run, Provenance.Input input) {
    if (run instanceof FusedTable fused
        && (input.run() == fused.summary().baseRun() || fused.otherRuns().contains(input.run()))) {
      return fused.run(input.run()).path().toString();
    }
    return input.name();
  }
}
