package io.prvfuse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A set of three traces to measure on. */
enum Case {
  /** The README's example as it is, against the start of Java. */
  START("lulesh", 1, 1),
  /** A tenth of the yardstick. */
  SMALL("lulesh", 4, 5),
  /** The yardstick: 2.6 GB, 112 ranks, 2.1 M bursts a run. */
  MAIN("lulesh", 14, 14),
  /** The yardstick, compressed. */
  GZIP("lulesh", 14, 14),
  /** 4,096 ranks. */
  WIDE("lulesh", 1, 512),
  /** Irregular runs of 5.5 M bursts. */
  IRREGULAR("lts", 160, 28),
  /** Ten times the yardstick. It needs 45 GB of disk. */
  HUGE("lulesh", 140, 14);

  private static final List<String> RUNS = List.of("ins_mix", "ops_set", "ops_cyc");

  private final String program;
  private final int repeats;
  private final int copies;

  Case(String program, int repeats, int copies) {
    this.program = program;
    this.repeats = repeats;
    this.copies = copies;
  }

  /** The plain traces, which are made in the folder unless they are there. */
  List<Path> traces(Path root, Path folder) throws IOException {
    List<Path> traces = new ArrayList<>();
    for (String run : RUNS) {
      Path source = root.resolve("testdata").resolve(program).resolve(run + ".prv.gz");
      Path trace = folder.resolve(program + "-" + repeats + "x" + copies + "-" + run + ".prv");
      if (this != START && !Files.exists(trace)) {
        new Enlarger(source).write(trace, repeats, copies);
      }
      traces.add(this == START ? source : trace);
    }
    return traces;
  }
}
