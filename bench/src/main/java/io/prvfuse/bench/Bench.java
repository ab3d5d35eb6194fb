package io.prvfuse.bench;

import io.prvfuse.bench.accuracy.Ablation;
import io.prvfuse.bench.accuracy.Accuracy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs prvfuse beside a baseline and any peers, in turns, and prints the ratios. */
@Command(
    name = "bench/run",
    subcommands = {Accuracy.class, Ablation.class},
    description = "Measures prvfuse against md5sum on traces made from testdata.")
public final class Bench implements Callable<Integer> {
  @Option(names = "--root", hidden = true)
  private Path root = Path.of(".");

  @Option(
      names = "--folder",
      description = "Where the traces are made and kept (default: out/bench).")
  private Path folder = Path.of("out", "bench");

  @Option(names = "--rounds", description = "Runs of each command; the median counts (default: 3).")
  private int rounds = 3;

  @Option(
      names = "--peer",
      paramLabel = "COMMAND",
      description = "A shell command to compare; $1, $2 and $3 are the traces.")
  private List<String> peers = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "PRVFUSE",
      description =
          "The start script of another build. Fewer commands are measured then, in turns with"
              + " its merge (default cases: MAIN, BALANCED, IRREGULAR, WIDE, OTF2).")
  private Optional<Path> against = Optional.empty();

  @Option(names = "--scanner", description = "Run the JMH benchmark of the scanner instead.")
  private boolean scanner;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Parameters(
      paramLabel = "CASE",
      description = "Of ${COMPLETION-CANDIDATES} (default: all but HUGE).")
  private List<Case> cases = new ArrayList<>();

  private Bench() {}

  /** Runs the benchmark. */
  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Files.createDirectories(folder);
    if (scanner) {
      org.openjdk.jmh.Main.main(
          new String[] {"-p", "trace=" + Case.SMALL.traces(root, folder).get(0)});
      return 0;
    }
    // The first call builds prvfuse and its archive of classes.
    Cost.of(prvfuse("info", Case.START.traces(root, folder)));
    if (against.isPresent()) {
      Cost.of(join(List.of(against.get().toString(), "info"), Case.START.traces(root, folder)));
    }
    System.out.println(Results.HEADING);
    for (Case each : chosenCases()) {
      List<Path> traces = each.traces(root, folder);
      new Results(
              each, measure(each.isOtf2() ? archiveCommands(each, traces) : commands(each, traces)))
          .lines()
          .forEach(System.out::println);
      if (each == Case.MAIN && against.isEmpty()) {
        System.out.println(SerialShare.of(traces, folder.resolve("merged.prv")));
      }
    }
    return 0;
  }

  private Collection<Case> chosenCases() {
    if (!cases.isEmpty()) {
      return cases;
    }
    return against.isPresent()
        ? List.of(Case.MAIN, Case.BALANCED, Case.IRREGULAR, Case.WIDE, Case.OTF2)
        : EnumSet.complementOf(EnumSet.of(Case.HUGE));
  }

  /** The commands by name, the baseline first. */
  private Map<String, List<String>> commands(Case each, List<Path> plain)
      throws IOException, InterruptedException {
    String merged = output("merged.prv");
    String table = output("merged.csv");
    Map<String, List<String>> commands = new LinkedHashMap<>();
    if (each == Case.START) {
      commands.put("java -version", List.of("sh", "-c", "exec java -version 2>&1"));
      commands.put("merge --table", prvfuse("merge", plain, "-o", merged, "--table", table));
      return commands;
    }
    commands.put("md5sum", join(List.of("md5sum"), plain));
    against.ifPresent(
        other ->
            commands.put(
                Results.OTHER_BUILD,
                join(List.of(other.toString(), "merge", "-o", merged), plain)));
    commands.put(Results.MERGE, prvfuse("merge", plain, "-o", merged));
    if (each == Case.MAIN) {
      String[] outputs = {
        "-o", merged, "--report", output("merged.html"), "--table", output("merged.parquet")
      };
      commands.put("with report and Parquet", prvfuse("merge", plain, outputs));
      commands.put("with --estimate", prvfuse("merge", plain, "-o", merged, "--estimate"));
    }
    if (against.isPresent()) {
      return commands;
    }
    if (each == Case.MAIN || each == Case.IRREGULAR) {
      commands.put(
          "with intervals too", prvfuse("merge", plain, "-o", merged, "--estimate", "--intervals"));
    }
    if (each == Case.MAIN) {
      // What the machine charges for new pages of a file is the floor under every merge.
      commands.put(
          "dd of the base",
          List.of("dd", "if=" + plain.get(0), "of=" + merged, "bs=1M", "status=none"));
      commands.put("merge --table", prvfuse("merge", plain, "-o", merged, "--table", table));
      commands.put("Parquet table", prvfuse("merge", plain, "--table", output("merged.parquet")));
      commands.put("report", prvfuse("merge", plain, "--report", output("merged.html")));
      commands.put("validate", prvfuse("validate", plain, "--format", "csv"));
      String indexes = "--index-folder=" + folder.resolve("indexes");
      commands.put("index", prvfuse("index", plain, indexes));
      commands.put("indexed merge", prvfuse("merge", plain, "-o", merged, indexes));
      commands.put("indexed validate", prvfuse("validate", plain, "--format", "csv", indexes));
      commands.put("indexed CSV table", prvfuse("merge", plain, "--table", table, indexes));
      commands.put(
          "indexed --ranks 1-14",
          prvfuse("merge", plain, "--ranks", "1-14", "--table", table, indexes));
      commands.put("bursts of one", prvfuse("bursts", plain.subList(0, 1), "-o", table));
    } else if (each == Case.GZIP) {
      List<Path> packed = compressed(plain);
      commands.put("gzip -dc", join(List.of("gzip", "-dc"), packed));
      commands.put("merge of .gz", prvfuse("merge", packed, "-o", merged));
    }
    peers.forEach(
        peer -> commands.put(peer, join(List.of("sh", "-c", "exec " + peer, "peer"), plain)));
    return commands;
  }

  /** The same for archives. OTF2's own reader opens all locations at once, so it takes only few. */
  private Map<String, List<String>> archiveCommands(Case each, List<Path> archives) {
    List<Path> base = archives.subList(0, 1);
    Map<String, List<String>> commands = new LinkedHashMap<>();
    if (each == Case.OTF2) {
      commands.put("otf2-print --silent", join(List.of("otf2-print", "--silent"), base));
    }
    commands.put("bursts to /dev/null", prvfuse("bursts", base, "-o", "-"));
    if (against.isEmpty()) {
      commands.put("bursts to a file", prvfuse("bursts", base, "-o", output("merged.csv")));
    }
    List<String> merge =
        new ArrayList<>(List.of("sh", "-c", "ulimit -n 1024 && exec \"$@\"", "sh"));
    merge.addAll(prvfuse("merge", archives, "-o", output("merged.otf2")));
    commands.put(Results.MERGE, merge);
    return commands;
  }

  private Map<String, Cost> measure(Map<String, List<String>> commands)
      throws IOException, InterruptedException {
    Map<String, List<Cost>> taken = new LinkedHashMap<>();
    // Traces that were just made would be written back during the measurement.
    Cost.of(List.of("sync"));
    // An unmeasured run of the baseline warms the page cache.
    Cost.of(commands.values().iterator().next());
    for (int round = 0; round < rounds; round++) {
      for (Map.Entry<String, List<String>> command : commands.entrySet()) {
        Cost cost = Cost.of(command.getValue());
        taken.computeIfAbsent(command.getKey(), name -> new ArrayList<>()).add(cost);
        for (String ending :
            List.of("prv", "pcf", "row", "csv", "parquet", "html", "otf2", "def")) {
          Files.deleteIfExists(Path.of(output("merged." + ending)));
        }
        Cost.of(List.of("rm", "-rf", "--", output("merged")));
      }
    }
    Map<String, Cost> results = new LinkedHashMap<>();
    taken.forEach((name, all) -> results.put(name, Cost.summarise(all)));
    return results;
  }

  private static List<Path> compressed(List<Path> plain) throws IOException, InterruptedException {
    List<Path> packed = plain.stream().map(trace -> Path.of(trace + ".gz")).toList();
    if (!packed.stream().allMatch(Files::exists)) {
      Cost.of(join(List.of("gzip", "-kf"), plain));
    }
    return packed;
  }

  private String output(String name) {
    return folder.resolve(name).toString();
  }

  private List<String> prvfuse(String command, List<Path> traces, String... options) {
    List<String> words = new ArrayList<>(List.of(root.resolve("prvfuse").toString(), command));
    words.addAll(List.of(options));
    return join(words, traces);
  }

  private static List<String> join(List<String> words, List<Path> files) {
    return Stream.concat(words.stream(), files.stream().map(Path::toString)).toList();
  }
}
