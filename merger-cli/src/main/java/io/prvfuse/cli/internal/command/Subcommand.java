package io.prvfuse.cli.internal.command;

import io.prvfuse.cli.internal.terminal.Terminal;

/** A command whose options picocli has filled in. It reports a fault by throwing it. */
public interface Subcommand {
  void run(Terminal terminal);
}
