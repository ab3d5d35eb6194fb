package io.prvfuse.api.internal.merged;

import io.prvfuse.api.Provenance;
import io.prvfuse.api.PrvfuseException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The comment lines in which a merged trace records its format version and what went into it. */
public final class Manifest {
  /** The highest number of a run. */
  public static final int MOST_RUNS = 9999;

  private static final int FORMAT_VERSION = 2;
  private static final String PREFIX = "#prvfuse:";

  private Manifest() {}

  /** Whether a line is one of a manifest. */
  public static boolean owns(String line) {
    return line.startsWith(PREFIX);
  }

  /** The lines that record a merge. */
  public static List<String> format(Provenance provenance) {
    List<String> lines = new ArrayList<>();
    lines.add(PREFIX + "format:" + FORMAT_VERSION);
    lines.add(PREFIX + "base:" + provenance.baseRun());
    for (Provenance.Input input : provenance.inputs()) {
      String counters =
          input.counters().stream().map(Manifest::encode).collect(Collectors.joining(","));
      lines.add(PREFIX + "run:" + input.run() + ":" + encode(input.name()) + ":" + counters);
    }
    lines.add(
        PREFIX
            + "statuses:"
            + provenance.statusRuns().stream()
                .map(String::valueOf)
                .collect(Collectors.joining(",")));
    lines.add(PREFIX + "options:" + encode(provenance.options()));
    return lines;
  }

  /**
   * The counters that the runs recorded, as they first appear in the manifest. Merging more runs
   * into a trace only adds to the end, so a counter's place here can number its origin.
   */
  public static List<String> recordedCounters(Provenance provenance) {
    return provenance.inputs().stream()
        .flatMap(input -> input.counters().stream())
        .distinct()
        .toList();
  }

  /** Whether the lines are those of a trace that release 1.0.0 merged. */
  public static boolean isFirstFormat(List<String> lines) {
    return lines.contains(PREFIX + "format:1");
  }

  /** The provenance in a file's lines, if prvfuse wrote it. */
  public static Optional<Provenance> parse(Path file, List<String> lines) {
    List<String> own = lines.stream().filter(Manifest::owns).toList();
    try {
      return own.isEmpty() ? Optional.empty() : Optional.of(parseOwn(file, own));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new PrvfuseException(
          file, "its \"" + PREFIX + "\" lines are damaged.", "Merge the runs again.");
    }
  }

  private static Provenance parseOwn(Path file, List<String> lines) {
    int base = 0;
    List<Provenance.Input> inputs = new ArrayList<>();
    List<Integer> statuses = List.of();
    String options = "";
    for (String line : lines) {
      List<String> fields = List.of(line.strip().substring(PREFIX.length()).split(":", -1));
      switch (fields.get(0)) {
        case "format" -> requireKnown(file, Integer.parseInt(fields.get(1)));
        case "base" -> base = runNumber(fields.get(1));
        case "run" ->
            inputs.add(
                new Provenance.Input(
                    runNumber(fields.get(1)),
                    decode(fields.get(2)),
                    list(fields.get(3)).map(Manifest::decode).toList()));
        case "statuses" ->
            statuses = list(fields.get(1)).map(Manifest::runNumber).distinct().toList();
        case "options" -> options = decode(fields.get(1));
        default -> {
          // A later release may add lines without a new version.
        }
      }
    }
    Set<Integer> runs = inputs.stream().map(Provenance.Input::run).collect(Collectors.toSet());
    Set<Integer> covered = new HashSet<>(statuses);
    covered.add(base);
    if (runs.size() != inputs.size() || !runs.equals(covered)) {
      throw new IllegalArgumentException("the runs do not add up");
    }
    return new Provenance(base, inputs, statuses, options);
  }

  private static void requireKnown(Path file, int version) {
    if (version > FORMAT_VERSION) {
      throw new PrvfuseException(
          file,
          "this merged trace has format "
              + version
              + ", and this release reads up to "
              + FORMAT_VERSION
              + ".",
          "Use a newer prvfuse.");
    }
  }

  private static int runNumber(String text) {
    int run = Integer.parseInt(text);
    if (run < 1 || run > MOST_RUNS) {
      throw new IllegalArgumentException("no such run");
    }
    return run;
  }

  private static Stream<String> list(String text) {
    return text.isEmpty() ? Stream.empty() : Arrays.stream(text.split(",", -1));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, StandardCharsets.UTF_8);
  }
}
