package io.prvfuse.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A set of traces to measure on. */
enum Case {
  /** The README's example as it is, against the start of Java. */
  START("lulesh", 1, 1),
  /** A tenth of the yardstick. */
  SMALL("lulesh", 4, 5),
  /** The yardstick: 2.6 GB, 112 ranks, 2.1 M bursts a run. */
  MAIN("lulesh", 14, 14),
  /** The yardstick, compressed. */
  GZIP("lulesh", 14, 14),
  /** A program whose load balancer moves work between the ranks, so that many pairs differ. */
  BALANCED("gromacs", 12, 10),
  /** Ten times the ranks of {@link #SMALL}. */
  RANKS("lulesh", 4, 50),
  /** Ten times its bursts on each rank. */
  BURSTS("lulesh", 40, 5),
  /** Ten times its runs, each with a counter of its own. */
  RUNS("lulesh", 4, 5),
  /** 4,096 ranks. */
  WIDE("lulesh", 1, 512),
  /** Irregular runs of 5.5 M bursts. */
  IRREGULAR("lts", 160, 28),
  /** Two OTF2 archives of Score-P, the first of 1.06 GB, with 112 ranks and 5.3 M bursts each. */
  OTF2("scorep", 84, 14),
  /** Two archives with 4,096 ranks, under a limit of 1,024 open files. */
  OTF2_WIDE("scorep", 1, 512),
  /** Ten times the yardstick. It needs 45 GB of disk. */
  HUGE("lulesh", 140, 14);

  private static final List<String> SETS = List.of("ins_mix", "ops_set", "ops_cyc");
  private static final List<String> REPEATS = List.of("run1", "run2", "run3");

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
    if (isOtf2()) {
      return archives(root, folder);
    }
    List<Path> traces = new ArrayList<>();
    for (int number = 0; number < (this == RUNS ? 30 : 3); number++) {
      String run = (this == BALANCED ? REPEATS : SETS).get(number % 3);
      Path source = root.resolve("testdata").resolve(program).resolve(run + ".prv.gz");
      String name =
          program + "-" + repeats + "x" + copies + "-" + run + (number < 3 ? "" : "-" + number);
      Path trace = folder.resolve(name + ".prv");
      if (this != START && !Files.exists(trace)) {
        new Enlarger(source).write(trace, repeats, copies);
        if (number >= 3 || this == BALANCED) {
          renameLastCounter(folder.resolve(name + ".pcf"), number);
        }
      }
      traces.add(this == START ? source : trace);
    }
    return traces;
  }

  boolean isOtf2() {
    return this == OTF2 || this == OTF2_WIDE;
  }

  private List<Path> archives(Path root, Path folder) throws IOException {
    List<Path> anchors = new ArrayList<>();
    for (String run : SETS.subList(0, 2)) {
      Path anchor = folder.resolve(program + "-" + repeats + "x" + copies + "-" + run + ".otf2");
      if (!Files.exists(anchor)) {
        Path source = root.resolve("testdata").resolve(program).resolve(run);
        new ArchiveEnlarger(source, repeats, copies).write(anchor);
      }
      anchors.add(anchor);
    }
    return anchors;
  }

  /** Makes a run that repeats another's counters add one to the merge. */
  private static void renameLastCounter(Path labels, int number) throws IOException {
    Files.writeString(
        labels, Files.readString(labels).replaceFirst("(?s)(.* PAPI_\\w+)", "$1_" + number));
  }
}
