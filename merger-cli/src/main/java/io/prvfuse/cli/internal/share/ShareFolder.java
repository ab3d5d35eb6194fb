package io.prvfuse.cli.internal.share;

import io.prvfuse.cli.internal.command.Commands;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/** Writes the man pages and the shells' completions, from the commands' own options. */
final class ShareFolder {
  private ShareFolder() {}

  /** The build runs this with two folders: the tarball's share, and one for the pages' AsciiDoc. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    CommandLine parser = Commands.parser("");
    ManPageGenerator.generateManPage(
        new File(args[1]), null, new boolean[0], true, parser.getCommandSpec());
    write(share.resolve("bash-completion/completions/prvfuse"), Completions.bash(parser));
    write(share.resolve("zsh/site-functions/_prvfuse"), Completions.zsh(parser));
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
