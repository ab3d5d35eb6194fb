package io.prvfuse.paraver.internal.scan;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.paraver.internal.format.TraceFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Tells the user what a file is, when it is not a trace. */
final class NotATrace {
  private NotATrace() {}

  static PrvfuseException explain(TraceFiles files, byte[] start) {
    Path file = files.prv();
    String name = files.name();
    String text = new String(start, StandardCharsets.ISO_8859_1);
    if (name.matches(".*\\.mpits?")) {
      return new PrvfuseException(
          file,
          "this is Extrae's raw output, not a Paraver trace.",
          "Convert it first: mpi2prv -f TRACE.mpits -o trace.prv");
    }
    if (name.matches(".*\\.(pcf|row)")
        || text.startsWith("DEFAULT_OPTIONS")
        || text.startsWith("LEVEL ")) {
      return new PrvfuseException(
          file,
          "this holds a trace's labels, not its records.",
          "Name the .prv; its .pcf and .row are found beside it.");
    }
    if (start.length == 0) {
      return new PrvfuseException(
          file, "the file is empty.", "Run mpi2prv again, and check that the disk has room.");
    }
    boolean binary = text.chars().anyMatch(character -> character < '\t');
    return new PrvfuseException(
        file,
        1,
        (binary ? "this is binary data or UTF-16" : "this is not a Paraver trace")
            + ": a trace begins with \"#Paraver\".",
        "Name a .prv or .prv.gz that mpi2prv wrote; unpack other archives first.");
  }
}
