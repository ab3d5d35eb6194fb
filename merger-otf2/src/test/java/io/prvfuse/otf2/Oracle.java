package io.prvfuse.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OTF2's own reader and writer, from Debian's otf2-tools and python3-otf2. */
final class Oracle {
  private static final Path PRINT = Path.of("/usr/bin/otf2-print");
  private static final Pattern EVENT = Pattern.compile("([A-Z_]+) +(\\d+) +(\\d+) *(.*)");
  private static final Pattern VALUE =
      Pattern.compile("\\(\"([^\"]+)\" <\\d+>; U?INT64; (\\d+)\\)");

  private Oracle() {}

  /** From leaving an MPI region to entering the next, with the growth of each metric. */
  record Gap(long beginTicks, long endTicks, Map<String, Long> counts, Map<String, Long> atBegin) {}

  /** What otf2-print shows. Any warning fails the test. */
  static String print(Path anchor, String... options) {
    List<String> command = new ArrayList<>(List.of(PRINT.toString(), "-Werror"));
    command.addAll(List.of(options));
    command.add(anchor.toString());
    return run(command);
  }

  /** Has python3-otf2 write an archive from a script in the words of recorder.py. */
  static Path record(Path folder, String script) {
    try (InputStream words = Oracle.class.getResourceAsStream("recorder.py")) {
      String program =
          new String(words.readAllBytes(), StandardCharsets.UTF_8) + script + "\ntrace.close()";
      run(List.of("/usr/bin/python3", "-c", program, folder.toString()));
      return folder.resolve("traces.otf2");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each location's gaps between MPI regions, worked out from otf2-print's text alone. */
  static Map<Long, List<Gap>> gaps(Path anchor) {
    Map<Long, List<Gap>> gaps = new TreeMap<>();
    Map<Long, Map<String, Long>> totals = new HashMap<>();
    Map<Long, Gap> open = new HashMap<>();
    for (String line : print(anchor).lines().toList()) {
      Matcher event = EVENT.matcher(line);
      if (!event.matches()) {
        continue;
      }
      long location = Long.parseLong(event.group(2));
      long ticks = Long.parseLong(event.group(3));
      Map<String, Long> now = totals.computeIfAbsent(location, first -> new HashMap<>());
      if (event.group(1).equals("METRIC")) {
        VALUE.matcher(line).results().forEach(v -> now.put(v.group(1), Long.valueOf(v.group(2))));
      } else if (event.group(4).startsWith("Region: \"MPI_")) {
        Gap begun = open.remove(location);
        if (event.group(1).equals("LEAVE")) {
          open.put(location, new Gap(ticks, ticks, Map.of(), Map.copyOf(now)));
        } else if (begun != null) {
          Map<String, Long> counts = new HashMap<>(now);
          counts.replaceAll((name, total) -> total - begun.atBegin().get(name));
          gaps.computeIfAbsent(location, first -> new ArrayList<>())
              .add(new Gap(begun.beginTicks(), ticks, counts, begun.atBegin()));
        }
      }
    }
    return gaps;
  }

  private static String run(List<String> command) {
    assumeTrue(Files.exists(PRINT), "otf2-tools and python3-otf2 are not installed");
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.onExit().join().exitValue())
          .as(() -> output.substring(Math.max(0, output.length() - 2000)))
          .isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
