package io.prvfuse.cli.internal.command;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The list of commands, and their parser. */
@Command(
    name = "prvfuse",
    description = "Joins traces that were recorded with different counter sets.",
    synopsisSubcommandLabel = "COMMAND",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done.",
      "1:Bad input, failed I/O, or too little memory.",
      "2:A wrong command line.",
      "3:The runs match too little.",
      "130:Ended by Ctrl-C."
    },
    footerHeading = "%nExample:%n",
    footer = {
      "  prvfuse merge run1.prv run2.prv -o merged.prv --table merged.csv",
      "",
      "'prvfuse COMMAND --help' explains a command. JAVA_HOME chooses the Java, PRVFUSE_HEAP=4g sets its largest heap, and PRVFUSE_JAVA_OPTS gives it more options."
    })
public final class Commands {
  /** In the order of the help. */
  private static final List<Class<? extends Subcommand>> ALL =
      List.of(
          MergeCommand.class,
          BurstsCommand.class,
          InfoCommand.class,
          ValidateCommand.class,
          NoiseCommand.class,
          OutliersCommand.class,
          MetricsCommand.class,
          CompareCommand.class,
          DatasetCommand.class,
          PlanCommand.class,
          IndexCommand.class);

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  private Commands() {}

  public static List<String> names() {
    return ALL.stream().map(Commands::nameOf).toList();
  }

  /**
   * A parser for the named command alone, which starts faster, or for all if none has this name.
   */
  public static CommandLine parser(String wanted) {
    List<Class<? extends Subcommand>> named =
        ALL.stream().filter(command -> nameOf(command).equals(wanted)).toList();
    CommandLine parser = withHelp(new Commands());
    for (Class<? extends Subcommand> command : named.isEmpty() ? ALL : named) {
      parser.addSubcommand(withHelp(command));
    }
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setSeparator("=");
  }

  private static String nameOf(Class<? extends Subcommand> command) {
    return command.getAnnotation(Command.class).name();
  }

  private static CommandLine withHelp(Object command) {
    CommandLine parser = new CommandLine(command);
    CommandSpec spec = parser.getCommandSpec();
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Print this help.").build());
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).longOptionsMaxWidth(26);
    if (command instanceof Class) {
      spec.addOption(
          OptionSpec.builder(HelpSections.FULL)
              .help(true)
              .description("Print the help with every option.")
              .build());
    }
    return parser;
  }
}
