package io.prvfuse.cli.internal.share;

import io.prvfuse.api.internal.Release;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The help of all commands, in roff. */
public final class ManPage {
  private static final String ENDING =
      """
      .SH EXIT STATUS
      0 done; 1 bad input or I/O; 2 a wrong command line; 3 the runs match too little.
      .SH ENVIRONMENT
      .TP
      .B JAVA_HOME
      The Java to use, 17 or later; else the one on the PATH.
      .TP
      .B PRVFUSE_HEAP
      The most heap, such as 4g.
      .TP
      .B PRVFUSE_JAVA_OPTS
      More options for Java.
      .SH SEE ALSO
      The manual in share/doc/prvfuse.
      """;

  private final StringBuilder page = new StringBuilder();

  private ManPage() {}

  public static String of(CommandLine parser) {
    ManPage man = new ManPage();
    man.line(".TH PRVFUSE 1 \"\" \"prvfuse " + Release.version() + "\"\n.nh\n.ad l\n.SH NAME");
    man.line("prvfuse \\- " + text(parser.getCommandSpec().usageMessage().description()));
    man.line(".SH SYNOPSIS\n.B prvfuse\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.SH COMMANDS");
    parser.getSubcommands().values().forEach(command -> man.command(command.getCommandSpec()));
    return man.page + ENDING;
  }

  private void command(CommandSpec command) {
    line(".SS prvfuse " + command.name());
    line(text(command.usageMessage().description()));
    command.positionalParameters().forEach(it -> item(it.paramLabel(), it.description()));
    for (OptionSpec option : command.options()) {
      String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
      item(String.join(", ", option.names()) + value, option.description());
    }
    line(".PP\n.nf");
    Stream.of(command.usageMessage().footer()).forEach(example -> line(text(example)));
    line(".fi");
  }

  private void item(String term, String[] description) {
    line(".TP\n\\fB" + text(term) + "\\fR\n" + text(description));
  }

  private void line(String roff) {
    page.append(roff).append('\n');
  }

  // After \&, a line that begins with a dot or a quote is not a request.
  private static String text(String... lines) {
    String plain = String.join(" ", lines).replace("%n", " ").replace("%%", "%");
    return "\\&" + plain.replace("\\", "\\e").replace("-", "\\-");
  }
}
