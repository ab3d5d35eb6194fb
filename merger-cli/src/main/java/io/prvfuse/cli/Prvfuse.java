package io.prvfuse.cli;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.ProcessEnding;
import io.prvfuse.api.internal.Release;
import io.prvfuse.cli.internal.command.Commands;
import io.prvfuse.cli.internal.command.HelpSections;
import io.prvfuse.cli.internal.command.Subcommand;
import io.prvfuse.cli.internal.command.UsageMessages;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.SettingFlags;
import io.prvfuse.cli.internal.terminal.StandardOutput;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.PoorMatchException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The command line: runs the command, and turns its faults into exit codes. */
public final class Prvfuse {
  private static final int DONE = 0;
  private static final int BAD_INPUT = 1;
  private static final int USAGE = 2;
  private static final int POOR_MATCH = 3;
  private static final int INTERRUPTED = 130;

  private Prvfuse() {}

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
    } catch (ProcessEnding askedFor) {
      return INTERRUPTED;
    } catch (ParameterException | UsageException fault) {
      terminal.error(UsageMessages.explain(fault, args));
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
    ParseResult parsed = Commands.parser(args.length == 0 ? "" : args[0]).parseArgs(args);
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    boolean fullHelp = last.hasMatchedOption(HelpSections.FULL);
    if (parsed.isVersionHelpRequested()) {
      terminal.println("prvfuse " + Release.version());
    } else if (fullHelp || parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      terminal.print(HelpSections.text(last.commandSpec().commandLine(), fullHelp));
    } else if (last.commandSpec().userObject() instanceof Subcommand command) {
      command.run(terminal);
      terminal.warnOfWatchedRuns();
    } else {
      throw new UsageException("no command was given.");
    }
  }

  private static String outOfMemory(OutOfMemoryError fault) {
    if (String.valueOf(fault.getMessage()).contains("native thread")) {
      return "the system refuses to start another thread.\nUse fewer with --threads.";
    }
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    // The start script sets this property unless the user fixed the heap.
    String more =
        System.getProperty("prvfuse.plannedHeap") == null
            ? "Give more with PRVFUSE_HEAP=" + (megabytes / 512 + 1) + "g before the command."
            : "That is most of what this machine or job allows, so ask for more, as with sbatch --mem.";
    return "out of memory, with a heap of about " + megabytes + " MB.\n" + more;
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
