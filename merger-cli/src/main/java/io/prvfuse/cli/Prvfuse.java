package io.prvfuse.cli;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.heuristics.PoorMatchException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The command line: picks the command, runs it, and turns its faults into exit codes. */
@Command(
    name = "prvfuse",
    description = "Joins Paraver traces that were recorded with different counter sets.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExample:%n",
    footer = {
      "  prvfuse merge run1.prv run2.prv -o merged.prv --table merged.csv",
      "",
      "'prvfuse COMMAND --help' explains a command."
    })
public final class Prvfuse {
  private static final int DONE = 0;
  private static final int BAD_INPUT = 1;
  private static final int USAGE = 2;
  private static final int POOR_MATCH = 3;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  private Prvfuse() {}

  /** The commands, in the order of the help. */
  static List<Class<? extends Subcommand>> subcommands() {
    List<Class<? extends Subcommand>> commands = new ArrayList<>();
    commands.add(MergeCommand.class);
    commands.add(BurstsCommand.class);
    commands.add(InfoCommand.class);
    commands.add(ValidateCommand.class);
    commands.add(NoiseCommand.class);
    commands.add(OutliersCommand.class);
    commands.add(MetricsCommand.class);
    commands.add(PlanCommand.class);
    return commands;
  }

  /** Runs a command line, and ends the process with its exit code. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    // picocli would spend start-up time on looking for types that no option has.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    System.exit(run(Terminal.ofProcess(), args));
  }

  static int run(Terminal terminal, String... typed) {
    boolean asksForHelp = typed.length > 0 && typed[0].equals("help");
    String[] args =
        asksForHelp
            ? Stream.concat(Stream.of(typed).skip(1), Stream.of("--help")).toArray(String[]::new)
            : typed;
    try {
      dispatch(terminal, args);
      return DONE;
    } catch (StandardOutput.ClosedPipe readerHasEnough) {
      return DONE;
    } catch (ParameterException | UsageException fault) {
      terminal.error(UsageErrors.explain(fault, args));
      return USAGE;
    } catch (PrvfuseException fault) {
      terminal.error(SettingFlags.explain(fault));
      return fault instanceof PoorMatchException ? POOR_MATCH : BAD_INPUT;
    } catch (OutOfMemoryError fault) {
      terminal.error(outOfMemory(fault));
      return BAD_INPUT;
    } catch (RuntimeException | StackOverflowError bug) {
      terminal.error(internalError(bug));
      return BAD_INPUT;
    } finally {
      terminal.endProgress();
    }
  }

  private static void dispatch(Terminal terminal, String[] args) {
    ParseResult parsed = parser(args.length == 0 ? "" : args[0]).parseArgs(args);
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested()) {
      terminal.println("prvfuse " + version());
    } else if (parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      terminal.print(last.commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF));
    } else if (last.commandSpec().userObject() instanceof Subcommand command) {
      command.run(terminal);
    } else {
      throw new UsageException("no command was given.");
    }
  }

  /** A parser for one command, or for all if none has this name. Each costs start-up time. */
  static CommandLine parser(String wanted) {
    List<Class<? extends Subcommand>> named =
        subcommands().stream().filter(command -> nameOf(command).equals(wanted)).toList();
    CommandLine parser = withHelp(new Prvfuse());
    for (Class<? extends Subcommand> command : named.isEmpty() ? subcommands() : named) {
      parser.addSubcommand(withHelp(command));
    }
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setSeparator("=");
  }

  static String nameOf(Class<? extends Subcommand> command) {
    return command.getAnnotation(Command.class).name();
  }

  private static CommandLine withHelp(Object command) {
    CommandLine parser = new CommandLine(command);
    CommandSpec spec = parser.getCommandSpec();
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Print this help.").build());
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).longOptionsMaxWidth(26);
    return parser;
  }

  static String version() {
    try (InputStream text = Prvfuse.class.getResourceAsStream("version.txt")) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String outOfMemory(OutOfMemoryError fault) {
    if (String.valueOf(fault.getMessage()).contains("native thread")) {
      return "the system refuses to start another thread.\nUse fewer with --threads.";
    }
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    long twiceInGigabytes = megabytes / 512 + 1;
    return "out of memory, with a heap of about "
        + megabytes
        + " MB.\nGive more with PRVFUSE_HEAP="
        + twiceInGigabytes
        + "g before the command, or use fewer --threads.";
  }

  private static String internalError(Throwable bug) {
    StringWriter trace = new StringWriter();
    if (System.getenv("PRVFUSE_DEBUG") != null) {
      bug.printStackTrace(new PrintWriter(trace));
    }
    return "prvfuse has a bug: "
        + bug
        + "\nPlease report it, with the output of the same command under PRVFUSE_DEBUG=1.\n"
        + trace.toString().replace("\t", "  ");
  }
}
