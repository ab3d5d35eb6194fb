package io.prvfuse.bench.accuracy;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import io.prvfuse.paraver.Paraver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The traces of one program, all recorded with the same counter set.
 *
 * @param program the name of their folder
 * @param traces the first is the base, whose counters are the truth
 */
record Repeats(String program, List<Path> traces) {
  private static final Pattern TRACE =
      Pattern.compile("run\\d+\\.prv(\\.gz)?", Pattern.CASE_INSENSITIVE);

  /** The repeats in a folder itself and in each of its subfolders, by name. */
  static List<Repeats> under(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new PrvfuseException(folder, "this is not a folder.", "Name a folder of repeats.");
    }
    List<Repeats> found =
        Stream.concat(Stream.of(folder), entries(folder).stream().filter(Files::isDirectory))
            .map(Repeats::in)
            .filter(repeats -> repeats.traces.size() >= 2)
            .toList();
    if (found.isEmpty()) {
      throw new PrvfuseException(
          folder,
          "neither this folder nor a subfolder holds two repeats.",
          "Give each program a folder with run1.prv, run2.prv and so on, plain or as .prv.gz.");
    }
    return found;
  }

  /** Reads the traces. The caller closes them. */
  Runs read() {
    return Paraver.readAll(traces);
  }

  private static Repeats in(Path folder) {
    return new Repeats(
        String.valueOf(folder.toAbsolutePath().normalize().getFileName()),
        entries(folder).stream()
            .filter(file -> TRACE.matcher(file.getFileName().toString()).matches())
            .sorted(Comparator.comparingDouble(Repeats::number))
            .toList());
  }

  private static double number(Path trace) {
    return Double.parseDouble(trace.getFileName().toString().replaceAll("\\D", ""));
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
