package io.prvfuse.cli.internal.command;

import io.prvfuse.analysis.plan.EventChooser;
import io.prvfuse.analysis.plan.ExtraeTemplate;
import io.prvfuse.analysis.plan.JobSettings;
import io.prvfuse.analysis.plan.PapiAvail;
import io.prvfuse.analysis.plan.Plan;
import io.prvfuse.analysis.plan.Planner;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.TextFiles;
import io.prvfuse.cli.internal.option.DefinitionOptions;
import io.prvfuse.cli.internal.option.ForceOption;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.PlanText;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.tables.TableFormat;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Chooses counter sets, and writes what records them. */
@Command(
    name = "plan",
    description =
        "Choose the fewest counter sets for some metrics, and write a Slurm script that records"
            + " them with Extrae or Score-P and merges them.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  prvfuse plan --metrics ipc,arithmetic_intensity --per-run 4",
      "  prvfuse plan --metrics all --avail avail.txt --template extrae.xml -o plan -- ./app -n 9"
    })
final class PlanCommand implements Subcommand {
  private static final String SCRIPT = "record.sbatch";

  private static final String USUAL_LIBRARY = "libmpitrace.so";

  /** The tools that a job can record with. */
  enum Tracer {
    EXTRAE,
    SCOREP
  }

  @Parameters(
      paramLabel = "COMMAND",
      description = "After --: the program to trace, with its arguments (default: sbatch's).")
  private List<String> command = new ArrayList<>();

  @Option(
      names = "--metrics",
      paramLabel = "NAME",
      split = ",",
      description = "The wanted metrics, or all for each that the machine allows.")
  private List<String> metrics = new ArrayList<>();

  @Option(names = "--counters", paramLabel = "NAME", split = ",", description = "Wanted counters.")
  private List<String> counters = new ArrayList<>();

  @Option(
      names = "--per-run",
      paramLabel = "N",
      description =
          "The most counters in a run, with the anchor: 2 to 8 (default: 8, or the CPU's).")
  private @Nullable Integer perRun;

  @Option(
      names = "--anchor",
      paramLabel = "NAME",
      description = "The counter that every run records (default: PAPI_TOT_INS).")
  private String anchor = "PAPI_TOT_INS";

  @Option(
      names = "--avail",
      paramLabel = "FILE",
      description = "What papi_avail printed on a compute node.")
  private @Nullable Path avail;

  @Option(names = "--no-check", description = "Do not ask this machine's papi_event_chooser.")
  private boolean noCheck;

  @Option(names = "--tracer", paramLabel = "NAME", description = "extrae (default) or scorep.")
  private Tracer tracer = Tracer.EXTRAE;

  @Option(
      names = "--template",
      paramLabel = "FILE",
      description = "Your extrae.xml, whose other settings the runs keep.")
  private @Nullable Path template;

  @Option(
      names = "--library",
      paramLabel = "FILE",
      description = "Extrae's library for the program (default: libmpitrace.so, for MPI in C).")
  private String library = USUAL_LIBRARY;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write the configurations and the script here; else only print the sets.")
  private @Nullable Path folder;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "Print the sets as table, csv, markdown, latex or json.")
  private TableFormat format = TableFormat.TABLE;

  @Mixin ForceOption force = new ForceOption();
  @Mixin DefinitionOptions definitions = new DefinitionOptions();

  @Override
  public void run(Terminal terminal) {
    checkOptions();
    ExtraeTemplate xml =
        template == null
            ? ExtraeTemplate.standard()
            : ExtraeTemplate.parse(TextFiles.readTyped(template), template);
    xml.warnings().forEach(terminal::warn);
    Planner planner = planner();
    String check = attachChooser(planner);
    Plan plan = planner.plan();
    String next = "Pass -o DIR to write the configurations and the Slurm script.";
    if (folder != null) {
      write(plan, xml, folder);
      next =
          (tracer == Tracer.SCOREP ? PlanText.WRITTEN_FOR_SCOREP : PlanText.written(plan))
              + PlanText.submission(folder.resolve(SCRIPT), command.isEmpty());
    }
    String remarks = PlanText.remarks(plan, check) + "\n" + next + "\n";
    if (format == TableFormat.TABLE) {
      terminal.print(PlanText.sets(plan) + remarks);
    } else {
      terminal.note(remarks.strip());
      Tables.write(plan.table(), format, terminal.out(), Workspace.defaults());
    }
  }

  private void checkOptions() {
    if (metrics.isEmpty() && counters.isEmpty()) {
      throw new UsageException("say what you want with --metrics or --counters.");
    }
    if (counters.stream().anyMatch(name -> name.strip().equalsIgnoreCase("all"))) {
      throw new UsageException(
          "--counters takes names, not 'all'. Name each, or use --metrics all.");
    }
    if (perRun != null && (perRun < 2 || perRun > Planner.MOST_PER_RUN)) {
      throw new UsageException("--per-run must be from 2 to " + Planner.MOST_PER_RUN + ".");
    }
    if (tracer == Tracer.SCOREP && (template != null || !library.equals(USUAL_LIBRARY))) {
      throw new UsageException(
          "--template and --library are for Extrae. Set Score-P's variables before you submit.");
    }
    if (folder == null && !command.isEmpty()) {
      throw new UsageException(
          "'"
              + command.get(0)
              + "' would be the program to trace, which needs -o DIR."
              + " Put commas between metrics and counters.");
    }
  }

  private Planner planner() {
    Planner planner =
        new Planner()
            .metrics(definitions.load(metrics))
            .skipMissing(DefinitionOptions.meansAll(metrics))
            .counters(counters)
            .anchor(anchor);
    if (perRun != null) {
      planner.perRun(perRun);
    }
    return avail == null
        ? planner
        : planner.available(PapiAvail.parse(TextFiles.readTyped(avail), avail));
  }

  /** Lets the chooser check the sets if it can, and returns a sentence that says whether. */
  private String attachChooser(Planner planner) {
    Optional<EventChooser> chooser = EventChooser.onPath();
    String why;
    if (noCheck) {
      why = "--no-check was given";
    } else if (chooser.isEmpty()) {
      why = "papi_event_chooser is not on the PATH";
    } else if (!chooser.get().accepts(List.of(planner.anchor()))) {
      // Login nodes and virtual machines often have no counters at all.
      why = "papi_event_chooser cannot count even " + planner.anchor() + " here";
    } else {
      planner.checkWith(chooser.get()::accepts);
      return "papi_event_chooser accepts every set on this machine.";
    }
    return "The sets are unchecked, since "
        + why
        + ". A CPU may fit fewer counters, above all derived ones such as PAPI_DP_OPS: plan on a"
        + " compute node, or lower --per-run.";
  }

  private void write(Plan plan, ExtraeTemplate xml, Path target) {
    List<String> mergeOptions = new ArrayList<>();
    if (!metrics.isEmpty()) {
      mergeOptions.add("--metrics");
      mergeOptions.addAll(tracer == Tracer.EXTRAE ? List.of("--views", "views") : List.of());
      mergeOptions.addAll(definitions.arguments());
    }
    try (Outputs outputs = force.outputs(List.of())) {
      outputs.protect(definitions.files());
      outputs.protect(Stream.of(template, avail).filter(Objects::nonNull).toList());
      if (tracer == Tracer.SCOREP) {
        outputs.write(target.resolve(SCRIPT), plan.scorepScript(command, mergeOptions));
      } else {
        JobSettings job =
            new JobSettings(target.toAbsolutePath().normalize(), command, library, mergeOptions);
        outputs.write(target.resolve(SCRIPT), plan.script(job, xml));
        for (int run = 1; run <= plan.sets().size(); run++) {
          outputs.write(target.resolve(Plan.configName(run)), plan.config(run, xml));
        }
      }
      outputs.commit();
    }
  }
}
