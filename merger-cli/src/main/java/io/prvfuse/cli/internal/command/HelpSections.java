package io.prvfuse.cli.internal.command;

import io.prvfuse.cli.internal.merge.JobArrayOptions;
import io.prvfuse.cli.internal.merge.SamplesAddOn;
import io.prvfuse.cli.internal.option.FuseOptions;
import io.prvfuse.cli.internal.option.MatchOptions;
import io.prvfuse.cli.internal.option.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Lists a command's own options first, and those that fewer users need under headings. picocli's
 * argument groups have headings too, but they also change how options are parsed.
 */
final class HelpSections {
  private record Section(String heading, Class<?> mixin) {}

  private static final List<Section> SECTIONS =
      List.of(
          new Section("Which values are fused", FuseOptions.class),
          new Section("Node-level samples", SamplesAddOn.class),
          new Section("Slurm job array", JobArrayOptions.class),
          new Section("Reading and resources", ReadOptions.class),
          new Section("Expert options of the matcher", MatchOptions.class));

  private HelpSections() {}

  static String optionList(Help help) {
    List<OptionSpec> own = new ArrayList<>(help.commandSpec().options());
    StringBuilder sections = new StringBuilder();
    for (Section section : SECTIONS) {
      List<OptionSpec> options =
          help.commandSpec().mixins().values().stream()
              .filter(mixin -> section.mixin().isInstance(mixin.userObject()))
              .flatMap(mixin -> mixin.options().stream())
              .filter(option -> !option.longestName().equals("--base"))
              .toList();
      if (own.removeAll(options)) {
        sections.append("\n" + section.heading() + ":\n" + help.optionListExcludingGroups(options));
      }
    }
    return help.optionListExcludingGroups(own) + sections;
  }
}
