package io.prvfuse.cli.internal.terminal;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Divergence;
import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Site;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.report.TraceInfo;
import io.prvfuse.report.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What {@code merge} prints: for each run, what it adds and how well it matched. */
public final class SummaryText {
  private static final int LABEL_WIDTH = 18;
  private static final int CELL_WIDTH = 10;
  private static final int PLACES_SHOWN = 3;

  private final FusedTable fused;
  private final Amount base;
  private final StringBuilder text = new StringBuilder();

  private SummaryText(FusedTable fused) {
    this.fused = fused;
    this.base = fused.summary().total();
  }

  public static String of(FusedTable fused, RankRange ranks, List<Path> written) {
    SummaryText summary = new SummaryText(fused);
    summary.verdict();
    summary.headline(ranks);
    fused.summary().runs().forEach(summary::run);
    summary.expectedErrors();
    summary.ending(written);
    return summary.text.toString();
  }

  private void verdict() {
    Verdict verdict = Verdict.of(fused);
    text.append("Can I trust this merge? " + SafeText.forTerminal(verdict.toString()) + "\n")
        .append(
            Wording.wrapped(verdict.advice() + SettingFlags.naming(verdict.settings())) + "\n\n");
  }

  private void headline(RankRange ranks) {
    String part =
        ranks.equals(RankRange.ALL)
            ? ""
            : ", ranks " + ranks.first() + "-" + Math.min(ranks.last(), fused.ranks());
    text.append("Merged " + Wording.count(fused.otherRuns().size() + 1, "run"))
        .append(" of " + Wording.count(fused.ranks(), "rank") + part + ": ")
        .append(Wording.count(fused.counters().size(), "counter") + " on ")
        .append(Wording.count(base.bursts(), "burst") + ", ")
        .append(Wording.duration(base.computeNs()) + " of compute time.\n");
    title(fused.summary().baseRun(), " (base)");
    text.append(Wording.listed("  gives   ", Wording.counterNames(fused.base())));
    Amount filled = TraceInfo.estimatedInBase(fused);
    if (filled.bursts() > 0) {
      List<String> shares = shares(filled, base);
      text.append("  has estimates in " + shares.get(0) + " of its bursts, ")
          .append("which take " + shares.get(1) + " of its time\n");
    }
  }

  private void title(int run, String remark) {
    String path = SafeText.forTerminal(fused.run(run).path().toString());
    text.append("\nRun " + run + "     " + path + remark + "\n");
  }

  private void run(RunSummary run) {
    title(run.run(), "");
    text.append(Wording.listed("  adds    ", run.addedCounters()));
    text.append(Wording.listed("  anchor  ", run.anchors()));
    row("", List.of("base", "base", "run " + run.run(), "run " + run.run()));
    row("", List.of("bursts", "time", "bursts", "time"));
    Amount inRun = sum(run::pairedInRun);
    row("  matched", bothSides(sum(run::pairedInBase), inRun, run));
    for (Status status : Status.values()) {
      if (status != Status.UNMATCHED) {
        rowIfAny("  " + status.label(), run.withStatus(status));
      }
    }
    // Rows that read "unmatched" may have a pair, and those count as matched above.
    rowIfAny("  withheld", run.withheld());
    rowIfAny("  no values", run.pairedWithoutValues());
    Amount all = run.withStatus(Status.UNMATCHED);
    Amount paired = run.withheld().plus(run.pairedWithoutValues());
    rowIfAny(
        "  unmatched",
        new Amount(all.bursts() - paired.bursts(), all.computeNs() - paired.computeNs()));
    evidence(run);
    expectedWrong(run);
    difference(run);
    divergences(run);
    if (run.pairsAcrossParts() > 0) {
      text.append("  " + Wording.count(run.pairsAcrossParts(), "pair"))
          .append(" with a burst of a rank outside this part\n");
    }
  }

  private static Amount sum(Function<Stage, Amount> paired) {
    return Stream.of(Stage.values()).map(paired).reduce(Amount.ZERO, Amount::plus);
  }

  private void evidence(RunSummary run) {
    List<String> stages =
        Stream.of(Stage.values())
            .filter(stage -> run.pairedInBase(stage).bursts() > 0)
            .map(stage -> stage.label() + " " + shares(run.pairedInBase(stage), base).get(1))
            .toList();
    text.append(Wording.listed("  evidence: ", stages));
  }

  private void expectedWrong(RunSummary run) {
    if (run.withStatus(Status.CONFIRMED).bursts() > 0) {
      double percent = run.expectedWrongPercent();
      text.append("  expected to be wrong: ")
          .append(percent < 0.1 ? "<0.1" : String.format(Locale.ROOT, "%.1f", percent))
          .append(" % of the confirmed time\n");
    }
  }

  private void difference(RunSummary run) {
    // A run keeps this status beside estimates, where another run was the better source.
    boolean estimated =
        fused.expectedErrors().stream().anyMatch(error -> error.estimatedPercent() > 0);
    if (estimated || run.withStatus(Status.DIFFERS).bursts() == 0) {
      return;
    }
    // Another counter may show other work although the anchors agree.
    double percent = run.differencePercent();
    text.append("  pairs that differ")
        .append(percent < 0.1 ? " hold other work" : " are off by about " + roughly(percent))
        .append(isCorrectable(run) ? "; --estimate corrects their values\n" : "\n");
  }

  /**
   * Estimates carry a program's counts to a little more or less work, and not to another program.
   */
  private static boolean isCorrectable(RunSummary run) {
    return !run.doesOtherWork() && !run.addedCounters().isEmpty();
  }

  private void divergences(RunSummary run) {
    String heading = "  divergences, as shares of the base's time:\n";
    for (Divergence place : run.divergences().stream().limit(PLACES_SHOWN).toList()) {
      long lostNs = place.unmatched().plus(place.differing()).computeNs();
      if (lostNs > base.computeNs() / 100) {
        text.append(heading + padded(Wording.percent(lostNs, base.computeNs())) + " ")
            .append(SafeText.forTerminal(where(place)) + "\n");
        heading = "";
      }
    }
  }

  private static String where(Divergence place) {
    Site previous = place.previous();
    Site next = place.next();
    if (previous.call().isEmpty() && next.call().isEmpty() && next.caller().isEmpty()) {
      return " where no call or function is recorded";
    }
    return (previous.call().isEmpty() ? "" : " after " + previous.call())
        + (next.call().isEmpty() ? "" : " before " + next.call())
        + (next.caller().isEmpty() ? "" : " in " + next.caller());
  }

  private void expectedErrors() {
    List<ExpectedError> errors = fused.expectedErrors();
    if (errors.isEmpty()) {
      return;
    }
    text.append("\nExpected error on the heads, as a share of the counts\n");
    List<String> names =
        errors.stream().map(error -> "  " + SafeText.forTerminal(error.counter())).toList();
    String margin = " ".repeat(names.stream().mapToInt(String::length).max().orElseThrow());
    row(margin, List.of("share", "error of", "error"));
    row(margin, List.of("estimated", "estimates", "of all"));
    for (int i = 0; i < errors.size(); i++) {
      ExpectedError error = errors.get(i);
      row(
          names.get(i) + margin.substring(names.get(i).length()),
          Stream.of(error.estimatedPercent(), error.ofEstimatesPercent(), error.overallPercent())
              .map(SummaryText::roughly)
              .toList());
    }
  }

  /** An error is never rounded to 0, which would promise too much. */
  private static String roughly(double percent) {
    if (Double.isNaN(percent)) {
      return "n/a";
    }
    return percent > 0 && percent < 0.1 ? "<0.1 %" : String.format(Locale.ROOT, "%.1f %%", percent);
  }

  private void ending(List<Path> written) {
    List<String> unfused = fused.summary().unfusedCounters();
    if (!unfused.isEmpty()) {
      text.append('\n').append(Wording.listed("Not fused ", unfused));
    }
    if (!written.isEmpty()) {
      text.append('\n')
          .append(Wording.listed("Wrote     ", written.stream().map(Path::toString).toList()));
    }
    // The warning on standard error has scrolled away by now, or gone to another log.
    for (RunSummary run : fused.summary().runs()) {
      if (run.doesOtherWork()) {
        text.append("\nWARNING   Run " + run.run() + " does other work than the base for most of")
            .append(" the time.\n          Check that both had the same program and input.\n");
      }
    }
  }

  private List<String> bothSides(Amount inBase, Amount inRun, RunSummary run) {
    return Stream.concat(shares(inBase, base).stream(), shares(inRun, run.total()).stream())
        .toList();
  }

  private static List<String> shares(Amount part, Amount whole) {
    return List.of(
        Wording.percent(part.bursts(), whole.bursts()),
        Wording.percent(part.computeNs(), whole.computeNs()));
  }

  private void rowIfAny(String label, Amount inBase) {
    if (inBase.bursts() > 0) {
      row(label, shares(inBase, base));
    }
  }

  private void row(String label, List<String> cells) {
    text.append(label).append(" ".repeat(Math.max(0, LABEL_WIDTH - label.length())));
    cells.forEach(cell -> text.append(padded(cell)));
    text.append('\n');
  }

  private static String padded(String cell) {
    return " ".repeat(Math.max(1, CELL_WIDTH - cell.length())) + cell;
  }
}
