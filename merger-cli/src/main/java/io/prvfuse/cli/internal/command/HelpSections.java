package io.prvfuse.cli.internal.command;

import io.prvfuse.cli.internal.merge.JobArrayOptions;
import io.prvfuse.cli.internal.merge.MergeOutputs;
import io.prvfuse.cli.internal.merge.MetricsAddOn;
import io.prvfuse.cli.internal.merge.SamplesAddOn;
import io.prvfuse.cli.internal.option.BurstRowOptions;
import io.prvfuse.cli.internal.option.FuseOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ReadOptions;
import io.prvfuse.cli.internal.option.SelectionOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/**
 * A command's help. The short one fits a screen, and has the options that most users need. The full
 * one adds the others under headings. picocli's argument groups have headings too, but they also
 * change how options are parsed.
 */
public final class HelpSections {
  /** The option that asks for the full help. */
  public static final String FULL = "--help-all";

  /** Options that fewer users need: those of some mixins, and some that are named. */
  private record Section(String heading, List<Class<?>> mixins, String names) {
    List<OptionSpec> optionsOf(CommandSpec command) {
      Stream<OptionSpec> ofMixins =
          command.mixins().values().stream()
              .filter(mixin -> mixins.contains(mixin.userObject().getClass()))
              .flatMap(mixin -> mixin.options().stream())
              .filter(option -> !COMMON.contains(option.longestName()));
      List<String> named = List.of(names.split(" "));
      return Stream.concat(
              ofMixins,
              command.options().stream().filter(option -> named.contains(option.longestName())))
          .toList();
    }
  }

  /** These stay in the short help, although their mixins do not. */
  private static final Set<String> COMMON =
      Set.of(
          "--output",
          "--table",
          "--metrics",
          "--estimate",
          "--only-confirmed",
          "--min-duration",
          "--from",
          "--to",
          "--phases");

  private static final List<Section> SECTIONS =
      List.of(
          new Section(
              "More outputs",
              List.of(MergeOutputs.class, MetricsAddOn.class),
              "--definitions --all-notes"),
          new Section(
              "Rows and columns",
              List.of(BurstRowOptions.class, SelectionOptions.class),
              "--caller-level"),
          new Section("Which values are fused", List.of(FuseOptions.class), ""),
          new Section("Node-level samples", List.of(SamplesAddOn.class), ""),
          new Section("Slurm job array", List.of(JobArrayOptions.class), ""),
          new Section("Reading and resources", List.of(ReadOptions.class), ""),
          new Section("Expert options of the matcher", List.of(MatchOptions.class), ""),
          new Section("Help", List.of(), "--help " + FULL));

  private HelpSections() {}

  public static String text(CommandLine command, boolean full) {
    if (command.getParent() != null) {
      command
          .getHelpSectionMap()
          .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help -> optionList(help, full));
    }
    String text = command.getUsageMessage(Help.Ansi.OFF);
    return full || command.getParent() == null
        ? text
        : text + "'prvfuse " + command.getCommandName() + " " + FULL + "' lists every option.\n";
  }

  private static String optionList(Help help, boolean full) {
    List<OptionSpec> common = new ArrayList<>(help.commandSpec().options());
    StringBuilder sections = new StringBuilder();
    for (Section section : SECTIONS) {
      List<OptionSpec> options =
          section.optionsOf(help.commandSpec()).stream()
              .distinct()
              .filter(common::contains)
              .toList();
      if (common.removeAll(options) && full) {
        sections.append("\n" + section.heading() + ":\n" + help.optionListExcludingGroups(options));
      }
    }
    return help.optionListExcludingGroups(common) + sections;
  }
}
