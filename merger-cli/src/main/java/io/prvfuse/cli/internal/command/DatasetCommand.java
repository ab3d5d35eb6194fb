package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.Phases;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Workspace;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ProgramFolder;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.SelectionOptions;
import io.prvfuse.cli.internal.option.TableOutputOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.option.WindowOptions;
import io.prvfuse.cli.internal.terminal.DatasetText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.tables.Dataset;
import io.prvfuse.tables.TableFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One training table from the runs of several programs. */
@Command(
    name = "dataset",
    description = "Build one training table from several programs.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse dataset lulesh/ lammps/ md=gromacs/ -o data.parquet",
      "  prvfuse dataset programs/* --max-per-site 1000 --estimate -o data.csv"
    })
final class DatasetCommand implements Subcommand {
  @Parameters(
      paramLabel = "FOLDER",
      arity = "1..*",
      description =
          "One program's runs, or a trace. NAME=FOLDER names the application; several may share a NAME.")
  private List<String> folders = new ArrayList<>();

  @Mixin TableOutputOptions output = new TableOutputOptions(TableFormat.CSV);

  @Option(
      names = "--min-duration",
      paramLabel = "TIME",
      converter = SelectionOptions.Nanoseconds.class,
      description = "Leave out bursts shorter than this (default: 10us).")
  private @Nullable Long minDurationNs;

  @Option(
      names = "--estimate",
      description =
          "Admit estimates for values that are not confirmed; marked, with their intervals.")
  private boolean estimate;

  @Option(
      names = "--max-per-site",
      paramLabel = "N",
      description = "Keep a random sample of at most N rows of each site, and add a weight column.")
  private @Nullable Integer maxPerSite;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of that sample (default: 1).")
  private @Nullable Long seed;

  @Option(names = "--phases", hidden = true, description = "The table always has the phases.")
  boolean phases;

  @Mixin WindowOptions window = new WindowOptions();

  @Mixin MatchOptions matching = new MatchOptions();
  @Mixin ReadOptions reading = new ReadOptions();

  @Override
  public void run(Terminal terminal) {
    Dataset.Builder builder = builder();
    List<ProgramFolder> programs = programs();
    programs.forEach(program -> matching.builder(program.traces().size()));
    Path file = output.file();
    Path descriptionFile = file == null ? null : Path.of(file + ".description.json");
    List<Run> open = new ArrayList<>();
    try (Outputs outputs =
        output.reserve(programs.stream().flatMap(program -> program.traces().stream()).toList())) {
      if (descriptionFile != null) {
        outputs.reserve(descriptionFile);
      }
      addAll(
          builder,
          programs,
          programs.stream().map(program -> merged(program, open, terminal)).toList());
      Dataset dataset = builder.build();
      Workspace workspace = open.get(0).workspace();
      String summary = DatasetText.of(dataset.programs());
      checkRows(dataset, summary, terminal);
      if (descriptionFile != null) {
        outputs.write(descriptionFile, dataset.description());
      }
      output.finish(dataset.table(), outputs, workspace, terminal);
      if (!reading.quiet()) {
        if (file == null) {
          terminal.note(summary);
        } else {
          terminal.print(summary + "\nWrote " + file + " and " + descriptionFile + ".\n");
        }
      }
    } finally {
      open.forEach(Run::close);
    }
  }

  private Dataset.Builder builder() {
    Dataset.Builder builder = Dataset.builder().estimates(estimate).window(window.get());
    if (minDurationNs != null) {
      builder.minDurationNs(minDurationNs);
    }
    if (maxPerSite != null) {
      if (maxPerSite < 1) {
        throw new UsageException("--max-per-site takes a number from 1.");
      }
      builder.maxPerSite(maxPerSite);
    }
    if (seed != null) {
      if (maxPerSite == null) {
        throw new UsageException("--seed needs --max-per-site.");
      }
      builder.seed(seed);
    }
    return builder;
  }

  private List<ProgramFolder> programs() {
    List<ProgramFolder> programs = folders.stream().map(ProgramFolder::of).toList();
    for (ProgramFolder program : programs) {
      if (program.looksLikeOneRunAmong(programs)) {
        throw new PrvfuseException(
            program.traces().get(0),
            "this is not a folder, and other traces from beside it are given too.",
            "To merge them as runs of one program, give their folder. If each is a program, write NAME=FILE.");
      }

      if (program.clashesWith(programs)) {
        throw new UsageException(
            "two programs are called '"
                + program.name()
                + "'. Name each with NAME=FOLDER, by the same NAME if they are one application.");
      }
    }
    return programs;
  }

  private Run merged(ProgramFolder program, List<Run> open, Terminal terminal) {
    Runs all = reading.read(program.traces(), output.file(), terminal);
    open.addAll(all.list());
    Runs runs = ProgramFolder.recorded(all, terminal);
    int count = runs.list().size();
    if (count == 1 && !estimate) {
      return runs.list().get(0);
    }
    FusedTable fused =
        program.merge(
            runs, matching.builder(count).estimate(estimate).intervals(estimate), terminal);
    open.add(fused);
    return fused;
  }

  /** The inputs of one application share its phases. */
  private static void addAll(
      Dataset.Builder builder, List<ProgramFolder> programs, List<Run> runs) {
    Map<String, List<Run>> byName = new HashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      byName.computeIfAbsent(programs.get(i).name(), name -> new ArrayList<>()).add(runs.get(i));
    }
    Map<String, Phases> learnt = new HashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      String name = programs.get(i).name();
      Phases phases =
          learnt.computeIfAbsent(
              name, absent -> Phases.ofAll(Objects.requireNonNull(byName.get(name))));
      builder.add(name, runs.get(i), phases.in(runs.get(i)));
    }
  }

  private void checkRows(Dataset dataset, String summary, Terminal terminal) {
    String advice =
        (estimate ? "Try a lower --min-duration" : "Try --estimate, or a lower --min-duration")
            + (window.isGiven() ? ", or a wider --from and --to." : ".");
    if (dataset.programs().stream().allMatch(program -> program.rows() == 0)) {
      throw new PrvfuseException("no burst is fit to train on.", summary + advice);
    }
    dataset.programs().stream()
        .filter(program -> program.rows() == 0)
        .forEach(program -> terminal.warn(program.application() + " gives no row. " + advice));
  }
}
