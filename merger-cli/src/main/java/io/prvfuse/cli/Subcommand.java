package io.prvfuse.cli;

/** A command whose options picocli has filled in. It reports a fault by throwing it. */
interface Subcommand {
  void run(Terminal terminal);
}
