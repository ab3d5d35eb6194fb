package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.plan.JobArray;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Runs;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.cli.internal.option.BurstRowOptions;
import io.prvfuse.cli.internal.option.ForceOption;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Turns a {@code merge} into Slurm jobs, which run the same command line with a step added. */
public final class JobArrayOptions {
  private static final int USUAL_LARGEST_INDEX = 1000;

  private static final String JOIN = "join";

  @Option(
      names = "--job-array",
      paramLabel = "DIR",
      description = "Do not merge now, but write Slurm jobs to DIR that share the work.")
  private @Nullable Path folder;

  @Option(
      names = "--parts",
      paramLabel = "N",
      description = "The number of ranges of ranks, each a task of the job array.")
  private @Nullable Integer parts;

  @Option(
      names = "--step",
      paramLabel = "PART|join",
      description = "Merge one part, or join all. The written jobs pass this.")
  private @Nullable String step;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  public boolean writesJobs() {
    return folder != null && step == null;
  }

  public boolean isJoin() {
    return JOIN.equals(step);
  }

  public boolean isPart() {
    return step != null && !isJoin();
  }

  /** The number of the part to merge, or 0 if the step is no number. */
  public int part() {
    return step != null && step.matches("\\d{1,9}") ? Integer.parseInt(step) : 0;
  }

  public Path script() {
    return folder().resolve(JobArray.SUBMIT);
  }

  public void check(MergeOutputs files, RankRange ranks) {
    if (folder == null) {
      if (parts != null || step != null) {
        throw new UsageException("--parts and --step need --job-array DIR.");
      }
      return;
    }
    if (parts == null || parts < 1) {
      throw new UsageException("--job-array needs --parts N, with N at least 1.");
    }
    if (isPart() && (part() < 1 || part() > parts)) {
      throw new UsageException("--step takes a part from 1 to " + parts + ", or join.");
    }
    if (!ranks.equals(RankRange.ALL)) {
      throw new UsageException("a job array merges all ranks, so leave out --ranks.");
    }
    if (files.usesStandardOutput()) {
      throw new UsageException("a job array writes files, so no output can be standard output.");
    }
  }

  /** The parts' files; the table is null unless the parts write its rows. */
  public PartFiles files(Fusion fusion, Runs runs, @Nullable Path table, BurstRowOptions rows) {
    return new PartFiles(fusion, runs, count(), folder(), table, rows);
  }

  public void writeJobs(
      List<Path> traces,
      ReadOptions reading,
      ForceOption force,
      boolean joinWritesTable,
      Terminal terminal) {
    for (Path trace : traces) {
      if (!Files.exists(trace)) {
        throw IoFaults.reading(trace, new NoSuchFileException(trace.toString()));
      }
    }
    String indexes = "--index-folder=" + reading.indexFolder().orElse(folder().resolve("indexes"));
    List<String> merge = singleMerge();
    if (reading.indexFolder().isEmpty()) {
      merge.add(0, indexes);
    }
    List<String> index =
        reading.allowsTruncated() ? List.of(indexes, "--allow-truncated") : List.of(indexes);
    JobArray array =
        new JobArray(Path.of("").toAbsolutePath(), folder(), count(), traces, index, merge);
    try (Outputs outputs = force.outputs(traces)) {
      outputs.reserve(script());
      array.scripts().forEach((name, text) -> outputs.write(folder().resolve(name), text));
      outputs.commit();
    }
    if (count() > USUAL_LARGEST_INDEX) {
      terminal.warn(
          "Slurm allows "
              + USUAL_LARGEST_INDEX
              + " parts unless its MaxArraySize was raised."
              + " If submit.sh refuses these, ask for fewer --parts.");
    }
    if (reading.quiet()) {
      return;
    }
    if (joinWritesTable) {
      terminal.note(
          "With these options the parts share only the matching, and the join writes the whole table.");
    }
    terminal.println(
        "Wrote the jobs. Submit them with this, and any other options of sbatch:\n  bash "
            + SafeText.forShell(script().toString())
            + " --time=MINUTES");
  }

  /** The arguments as they were typed, without those of the job array. */
  private List<String> singleMerge() {
    List<String> typed =
        Objects.requireNonNull(command).root().commandLine().getParseResult().originalArgs();
    List<String> kept = new ArrayList<>();
    Iterator<String> words = typed.listIterator(typed.indexOf("merge") + 1);
    while (words.hasNext()) {
      String word = words.next();
      if (word.equals("--job-array") || word.equals("--parts")) {
        words.next();
      } else if (!word.startsWith("--job-array=") && !word.startsWith("--parts=")) {
        kept.add(word);
      }
      if (word.equals("--")) {
        words.forEachRemaining(kept::add);
      }
    }
    return kept;
  }

  private Path folder() {
    return Objects.requireNonNull(folder);
  }

  private int count() {
    return Objects.requireNonNull(parts);
  }
}
