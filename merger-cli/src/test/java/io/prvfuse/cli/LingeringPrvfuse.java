package io.prvfuse.cli;

import io.prvfuse.cli.internal.terminal.Terminal;
import java.util.concurrent.CompletableFuture;

/** The command line in a process that, once it is told to end, waits for the command to return. */
final class LingeringPrvfuse {
  private LingeringPrvfuse() {}

  public static void main(String[] args) {
    CompletableFuture<Integer> returned = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(returned::join));
    returned.completeAsync(() -> Prvfuse.run(Terminal.ofProcess(), args)).join();
  }
}
