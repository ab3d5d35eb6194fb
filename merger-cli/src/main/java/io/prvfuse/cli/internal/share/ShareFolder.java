package io.prvfuse.cli.internal.share;

import io.prvfuse.cli.internal.command.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;

/** Writes the man page and the shells' completions, from the commands' own options. */
final class ShareFolder {
  private ShareFolder() {}

  /** Run by the build, with the tarball's {@code share} folder. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    CommandLine parser = Commands.parser("");
    write(share.resolve("man/man1/prvfuse.1"), ManPage.of(parser));
    write(share.resolve("bash-completion/completions/prvfuse"), Completions.bash(parser));
    write(share.resolve("zsh/site-functions/_prvfuse"), Completions.zsh(parser));
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
