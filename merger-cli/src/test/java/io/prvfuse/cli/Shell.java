package io.prvfuse.cli;

import io.prvfuse.testkit.ProjectFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs bash in a folder, with the packaged prvfuse on the PATH. */
final class Shell {
  static final Path HOME = ProjectFiles.root().resolve("merger-cli/target/prvfuse");

  private final Path folder;

  /** Gives the folder a copy of {@code testdata}, and {@code ./prvfuse}. */
  Shell(Path folder) throws IOException {
    this.folder = folder;
    Files.createSymbolicLink(folder.resolve("prvfuse"), HOME.resolve("bin/prvfuse"));
    run("cp -R \"$PROJECT/testdata\" .").succeeds();
  }

  /** Runs a script that stops at its first failing command. */
  Cli run(String script) throws IOException {
    return await(start(script));
  }

  Process start(String script) throws IOException {
    // A file keeps the script's accents out of this process's encoding of arguments.
    Files.writeString(folder.resolve(".script"), "set -e -o pipefail\n" + script + "\n");
    ProcessBuilder bash =
        new ProcessBuilder("bash", ".script")
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(".out").toFile())
            .redirectError(folder.resolve(".err").toFile());
    Map<String, String> variables = bash.environment();
    variables.keySet().removeIf(name -> name.startsWith("PRVFUSE_"));
    variables.put("PATH", HOME.resolve("bin") + ":" + variables.get("PATH"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("PROJECT", ProjectFiles.root().toString());
    Process process = bash.start();
    process.getOutputStream().close();
    return process;
  }

  Cli await(Process process) throws IOException {
    int exitCode = process.onExit().join().exitValue();
    return new Cli(exitCode, text(".out"), text(".err"));
  }

  private String text(String name) throws IOException {
    return new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8);
  }
}
