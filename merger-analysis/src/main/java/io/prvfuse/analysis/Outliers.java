package io.prvfuse.analysis;

import io.prvfuse.analysis.internal.bursts.Ranks;
import io.prvfuse.analysis.internal.outliers.PeerComparison;
import io.prvfuse.analysis.internal.outliers.PeerComparison.Judgement;
import io.prvfuse.analysis.internal.outliers.RobustScale;
import io.prvfuse.api.Column;
import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.Table;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.ListTable;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.api.internal.counters.CounterKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The nodes and ranks of a run that did the same work too slowly or too fast, after Stroup and
 * Peltz, "Measuring and Mitigating Processor Performance Inconsistencies". A rank's time is set
 * against what the median rank needs for as many instructions in the same code regions, so a rank
 * that only has more work is not called slow. The verdict allows for the number of nodes: of runs
 * on healthy nodes, at most 5 % name one.
 */
public final class Outliers {
  private static final int SAMPLED_RANKS_PER_NODE = 3;
  private static final int MOST_NODES_NAMED = 5;
  // Slurm reads brackets, commas, * and # in a host file, and a shell much more.
  private static final Pattern HOST_NAME = Pattern.compile("(?!\\d+$)[A-Za-z0-9][\\w.-]*");

  private final Path trace;
  private final Optional<String> workCounter;
  private final List<Judgement> judgedNodes;
  private final List<Standing> nodes;
  private final List<Standing> ranks;

  private Outliers(List<? extends Run> runs, List<PeerComparison> peers) {
    trace = runs.get(0).path();
    workCounter = workCounterOf(runs);
    judgedNodes = PeerComparison.judge(peers.stream().map(PeerComparison::byNode).toList());
    nodes = judgedNodes.stream().map(Judgement::standing).toList();
    ranks = PeerComparison.judge(peers).stream().map(Judgement::standing).toList();
  }

  /** Judges all nodes and ranks of a run. */
  public static Outliers of(Run run) {
    return of(List.of(run), TimeWindow.ALL);
  }

  /** Judges those of a merge's base, or of a run that is no merge, during a visit. */
  public static Supplier<Outliers> ofBase(Visit visit, TimeWindow window) {
    return ofBase(visit, thread -> true, window);
  }

  private static Supplier<Outliers> ofBase(
      Visit visit, Predicate<ThreadId> threads, TimeWindow window) {
    List<Run> base = List.of(baseOf(visit));
    Supplier<PeerComparison> peers =
        visit.joinOnBase(comparison(base.get(0), base, threads, window));
    return () -> new Outliers(base, List.of(peers.get()));
  }

  private static Outliers of(List<? extends Run> runs, TimeWindow window) {
    return new Outliers(
        runs,
        runs.stream()
            .map(run -> Visit.of(run).join(comparison(run, runs, thread -> true, window)).get())
            .toList());
  }

  private static Visit.Sink<?, PeerComparison> comparison(
      Run run, List<? extends Run> among, Predicate<ThreadId> threads, TimeWindow window) {
    return PeerComparison.ofRanks(
        run, threads, workCounterOf(among).map(run::counterIndex).orElse(-1), window);
  }

  private static Run baseOf(Visit visit) {
    return visit.run() instanceof FusedTable fused ? fused.base() : visit.run();
  }

  /**
   * Judges the nodes and ranks by several runs on the same nodes, which shows a smaller fault than
   * one run does. The figures are means over the runs, and an outlier must be one in all of them.
   *
   * @throws PrvfuseException if the runs did not use the same nodes
   */
  public static Outliers ofAll(Runs runs) {
    return ofAll(runs, TimeWindow.ALL);
  }

  /** The same for the bursts that begin in a span of each run's own time. */
  public static Outliers ofAll(Runs runs, TimeWindow window) {
    Run first = runs.list().get(0);
    for (Run run : runs.list()) {
      requireNodesOf(first, run);
      requireNodesOf(run, first);
    }
    return of(runs.list(), window);
  }

  private static void requireNodesOf(Run one, Run other) {
    Set<String> used = other.threads().stream().map(other::node).collect(Collectors.toSet());
    for (ThreadId thread : one.threads()) {
      if (!used.contains(one.node(thread))) {
        throw new PrvfuseException(
            other.path(),
            "this run did not use the node \""
                + SafeText.forTerminal(one.node(thread))
                + "\", as "
                + one.path()
                + " did.",
            "Give runs from the same nodes, such as those of one job, or judge each by itself.");
      }
    }
  }

  /**
   * A sentence about slow or fast nodes, if a quick look finds any. It reads one thread of up to
   * three ranks a node, and nothing if the nodes could not be judged.
   */
  public static Optional<String> quickWarning(Run run) {
    return quickWarning(Visit.of(run)).get();
  }

  /** The same look at a merge's base, or at a run that is no merge, during a visit. */
  public static Supplier<Optional<String>> quickWarning(Visit visit) {
    Run run = baseOf(visit);
    Map<String, List<ThreadId>> ranksByNode = new LinkedHashMap<>();
    for (ThreadId rank : Ranks.firstThreads(run)) {
      ranksByNode.computeIfAbsent(run.node(rank), node -> new ArrayList<>()).add(rank);
    }
    if (ranksByNode.size() < RobustScale.FEWEST_VALUES || workCounterOf(List.of(run)).isEmpty()) {
      return Optional::empty;
    }
    Set<ThreadId> sample = new HashSet<>();
    for (List<ThreadId> onNode : ranksByNode.values()) {
      int count = Math.min(SAMPLED_RANKS_PER_NODE, onNode.size());
      for (int i = 0; i < count; i++) {
        sample.add(onNode.get(i * onNode.size() / count));
      }
    }
    Supplier<Outliers> sampled = ofBase(visit, sample::contains, TimeWindow.ALL);
    return () -> sampled.get().nodeFinding();
  }

  /** Every node, in the order of its first rank. */
  public List<Standing> nodes() {
    return nodes;
  }

  /** Every rank, in order. */
  public List<Standing> ranks() {
    return ranks;
  }

  /** The counter that measured work. Without one, nothing is called slow or fast. */
  public Optional<String> workCounter() {
    return workCounter;
  }

  /** What was found, and what could not be judged, in sentences. */
  public List<String> findings() {
    List<String> findings = new ArrayList<>();
    findings.add(tooFew(nodes, "node").or(this::nodeFinding).orElse(noneStandsOut(nodes, "node")));
    named(
            Judgement::isPassing,
            "stood out in only some runs, which points to a passing disturbance")
        .ifPresent(findings::add);
    long odd = ranks.stream().filter(Standing::isOutlier).count();
    findings.add(
        tooFew(ranks, "rank")
            .orElse(
                odd == 0
                    ? noneStandsOut(ranks, "rank")
                    : odd
                        + " of "
                        + ranks.size()
                        + " ranks ran the same work too slowly or too fast."));
    long unlike = ranks.stream().filter(rank -> Double.isNaN(rank.deviations())).count();
    if (unlike > 0 && unlike < ranks.size()) {
      findings.add(
          unlike
              + " of "
              + ranks.size()
              + " ranks did work too unlike the others' to compare their speed.");
    }
    if (workCounter.isEmpty()) {
      findings.add(
          "No counter measures work, so a slow node cannot be told from one with more to do."
              + " Record PAPI_TOT_INS.");
    }
    return List.copyOf(findings);
  }

  /** A row for each node, then one for each rank that stands out. */
  public Table table() {
    Set<Standing.Verdict> plain = Set.of(Standing.Verdict.NORMAL, Standing.Verdict.UNJUDGED);
    return tableOf(ranks.stream().filter(rank -> !plain.contains(rank.verdict())));
  }

  /** A row for each node, then one for each rank. */
  public Table fullTable() {
    return tableOf(ranks.stream());
  }

  /**
   * The text of a file for {@code srun --exclude}: the slow and the fast nodes, one a line.
   *
   * @throws PrvfuseException if the trace gives one of them no name, or one that no host can have
   */
  public String excludeList() {
    StringBuilder list = new StringBuilder();
    for (Standing node : nodes) {
      if (node.isOutlier()) {
        if (!HOST_NAME.matcher(node.node()).matches()) {
          throw new PrvfuseException(
              trace,
              "the node \"" + SafeText.forTerminal(node.node()) + "\" has no valid host name.",
              "Node names come from the .row file beside the trace. Restore or correct it.");
        }
        list.append(node.node()).append('\n');
      }
    }
    return list.toString();
  }

  private Table tableOf(Stream<Standing> shownRanks) {
    ListTable table =
        ListTable.of(
            Column.text("level"),
            Column.text("node"),
            Column.integer("appl"),
            Column.integer("task"),
            Column.decimal("time_percent"),
            Column.decimal("deviations"),
            Column.decimal("work_percent"),
            Column.text("verdict"));
    for (Standing row : Stream.concat(nodes.stream(), shownRanks).toList()) {
      table.add(
          row.rank().isPresent() ? "rank" : "node",
          row.node(),
          row.rank().map(ThreadId::application).orElse(null),
          row.rank().map(ThreadId::task).orElse(null),
          row.timePercent(),
          row.deviations(),
          row.workPercent(),
          row.verdict().label());
    }
    return table;
  }

  private Optional<String> nodeFinding() {
    boolean several = judgedNodes.stream().anyMatch(node -> node.timePercents().size() > 1);
    return named(
        node -> node.standing().isOutlier(),
        "ran the same work too slowly or too fast" + (several ? " in every run" : ""));
  }

  private Optional<String> named(Predicate<Judgement> which, String what) {
    List<Judgement> odd =
        judgedNodes.stream()
            .filter(which)
            .sorted(Comparator.comparingDouble(node -> -Math.abs(node.standing().timePercent())))
            .toList();
    if (odd.isEmpty()) {
      return Optional.empty();
    }
    String names =
        odd.stream()
            .limit(MOST_NODES_NAMED)
            .map(Outliers::withTimes)
            .collect(Collectors.joining(", "));
    String end = odd.size() > MOST_NODES_NAMED ? " and others." : ".";
    return Optional.of(odd.size() + " of " + nodes.size() + " nodes " + what + ": " + names + end);
  }

  private static String withTimes(Judgement node) {
    return node.timePercents().stream()
        .map(percent -> String.format(Locale.ROOT, "%+.1f", percent))
        .collect(Collectors.joining(", ", node.standing().node() + " (", " % time)"));
  }

  private String noneStandsOut(List<Standing> peers, String kind) {
    if (workCounter.isPresent()) {
      return "No " + kind + " ran the same work too slowly or too fast.";
    }
    long odd = peers.stream().filter(peer -> peer.verdict() == Standing.Verdict.LONGER).count();
    return odd + " of " + peers.size() + " " + kind + "s took unusually long.";
  }

  private static Optional<String> tooFew(List<Standing> peers, String kind) {
    if (peers.stream().anyMatch(peer -> !Double.isNaN(peer.deviations()))) {
      return Optional.empty();
    }
    return Optional.of(
        "Too few "
            + kind
            + "s to judge: it takes "
            + RobustScale.FEWEST_VALUES
            + (peers.size() < RobustScale.FEWEST_VALUES
                ? ", and the run has " + peers.size() + "."
                : " that do the same work."));
  }

  private static Optional<String> workCounterOf(List<? extends Run> runs) {
    // Cycles do not measure work, since a node with slow memory also counts more of them. Nor do
    // flops, which much code lacks.
    return runs.get(0).counters().stream()
        .map(Counter::name)
        .filter(name -> CounterKind.of(name).countsInstructions())
        .filter(name -> runs.stream().allMatch(run -> measured(run, name)))
        .min(Comparator.comparing(CounterKind::of));
  }

  /**
   * A counter that a merge brought in was measured in another run, on other nodes or other work.
   */
  private static boolean measured(Run run, String counter) {
    return run.counterIndex(counter) >= 0
        && run.provenance()
            .map(merge -> merge.runsWith(counter).contains(merge.baseRun()))
            .orElse(true);
  }
}
