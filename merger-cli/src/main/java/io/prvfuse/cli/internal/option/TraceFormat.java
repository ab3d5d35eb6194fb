package io.prvfuse.cli.internal.option;

import io.prvfuse.api.Outputs;
import io.prvfuse.api.Phasing;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Visit;
import io.prvfuse.otf2.ArchiveReader;
import io.prvfuse.otf2.Otf2;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.paraver.TraceReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The one place where the command line tells the formats of traces apart. */
public enum TraceFormat {
  /** Extrae's traces. */
  PARAVER("Paraver traces", ".prv or .prv.gz", "OUT.prv"),
  /** Score-P's traces. */
  OTF2("OTF2 archives", ".otf2", "OUT/traces.otf2");

  private final String plural;
  private final String endings;
  private final String exampleName;

  TraceFormat(String plural, String endings, String exampleName) {
    this.plural = plural;
    this.endings = endings;
    this.exampleName = exampleName;
  }

  /** A name for a merged trace, for advice. */
  public String exampleName() {
    return exampleName;
  }

  /** The format of an input. A Paraver trace may have any name. */
  public static TraceFormat of(Path trace) {
    return Otf2.isArchive(trace) ? OTF2 : PARAVER;
  }

  /** The format that an output's name asks for, if it is the name of a trace. */
  public static Optional<TraceFormat> ofName(Path file) {
    String name = file.toString();
    if (name.endsWith(".prv") || name.endsWith(".prv.gz")) {
      return Optional.of(PARAVER);
    }
    return name.endsWith(".otf2") ? Optional.of(OTF2) : Optional.empty();
  }

  /** Whether a file or folder that the user did not name is a trace. */
  public static boolean isTrace(Path path) {
    return ofName(path).isPresent()
        || (Files.isDirectory(path) && of(path) == OTF2 && !isPartOfArchive(path));
  }

  /** The paths that belong to a trace. */
  public static List<Path> files(Path trace) {
    return of(trace) == OTF2 ? Otf2.files(trace) : Paraver.files(trace);
  }

  /** Checks a merged trace's name and files before the long work. */
  public static void reserve(Path merged, List<Path> inputs, Outputs outputs) {
    TraceFormat wanted =
        ofName(merged)
            .orElseThrow(
                () ->
                    new UsageException(
                        "-o names the merged trace, which must end in .prv, .prv.gz or .otf2."
                            + " For a table, use --table."));
    List<TraceFormat> given =
        inputs.stream().filter(Files::exists).map(TraceFormat::of).distinct().toList();
    if (given.size() == 1 && given.get(0) != wanted) {
      throw new PrvfuseException(
          merged,
          "the runs are " + given.get(0).plural + ", and a merge keeps the format of its base.",
          "Give -o a name that ends in " + given.get(0).endings + ", or write a --table.");
    }
    if (wanted == OTF2) {
      Otf2.reserve(merged, outputs);
    } else {
      Paraver.files(merged).forEach(outputs::reserve);
    }
  }

  /** Lets a merged trace join the visit of a merge. */
  public static Supplier<List<Path>> write(
      Visit visit, Optional<Phasing> phasing, Path merged, Outputs outputs) {
    if (of(merged) == OTF2) {
      return Otf2.write(visit, merged, outputs);
    }
    return phasing.isPresent()
        ? Paraver.write(visit, phasing.get(), merged, outputs)
        : Paraver.write(visit, merged, outputs);
  }

  /** Reads traces, side by side if they have one format. */
  static Runs read(List<Path> traces, TraceReader paraver, ArchiveReader otf2) {
    if (traces.stream().map(TraceFormat::of).distinct().count() <= 1) {
      return traces.stream().anyMatch(Otf2::isArchive)
          ? otf2.readAll(traces)
          : paraver.readAll(traces);
    }
    List<Run> runs = new ArrayList<>();
    try {
      traces.forEach(trace -> runs.add(of(trace) == OTF2 ? otf2.read(trace) : paraver.read(trace)));
    } catch (RuntimeException e) {
      runs.forEach(Run::close);
      throw e;
    }
    return Runs.of(runs);
  }

  /** Writes a trace's index, and gives its path. An archive needs none, and is only checked. */
  static Optional<Path> index(Path trace, TraceReader paraver, ArchiveReader otf2) {
    if (of(trace) == OTF2) {
      otf2.read(trace).close();
      return Optional.empty();
    }
    return Optional.of(paraver.index(trace));
  }

  /** The folder of an archive's events stands beside its .otf2 file, and is no second trace. */
  private static boolean isPartOfArchive(Path folder) {
    return Files.exists(folder.resolveSibling(folder.getFileName() + ".otf2"));
  }
}
