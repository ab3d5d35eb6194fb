package io.prvfuse.heuristics.internal.match;

import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.candidates.Assignment;
import io.prvfuse.heuristics.internal.candidates.Candidates;
import io.prvfuse.heuristics.internal.evidence.Evidence;
import io.prvfuse.heuristics.internal.evidence.Judge;
import io.prvfuse.heuristics.internal.evidence.Likeness;
import io.prvfuse.heuristics.internal.evidence.Scorer;
import io.prvfuse.heuristics.internal.evidence.SoundCounters;
import io.prvfuse.heuristics.internal.heads.Sides;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.propose.ByNeighbour;
import io.prvfuse.heuristics.internal.search.BySearch;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import java.util.BitSet;

/**
 * The method: one table of candidate pairs, and four steps that each do one thing.
 *
 * <ol>
 *   <li><b>Propose.</b> The structure appends rows: the same position, the same message, the
 *       alignment of the calls. Where those pairs do not agree closely, a search appends the heads
 *       of the same site whose counts agree better than luck explains, and their neighbours follow.
 *   <li><b>Score.</b> A row's score is how far its proposer is trusted, plus how much likelier its
 *       evidence is for the same work than for another head of the site.
 *   <li><b>Assign.</b> Rows are picked best first, one to one.
 *   <li><b>Judge.</b> A pair is confirmed if the counters that repeat agree, and decoys show that
 *       luck does not explain it.
 * </ol>
 *
 * <p>The heads are those of one thread, or those of one site from all threads where work moved.
 * Every step takes near-linear time, and rows are scored only where they compete.
 *
 * <p>Limits: heads that agree in every shared counter are told apart by the structure alone, and a
 * counter never finds a pair outside its site or its search window. The constants, each with its
 * reason, are in {@link Tuning}.
 */
record Matching(Evidence evidence, SoundCounters sound, Assignment picks, Judge.Verdicts verdicts) {
  /** Appends the rows that the structure names. */
  interface Structure {
    void propose(Likeness likeness, Candidates table);
  }

  /**
   * Pairs some heads.
   *
   * @param stage the name for what the search finds; gathered heads have no neighbours to follow
   */
  static Matching of(Sides sides, Structure structure, Stage stage) {
    SoundCounters sound = SoundCounters.of(sides);
    Likeness likeness = new Likeness(sides, sound);
    Candidates table = new Candidates(sides);
    structure.propose(likeness, table);

    Evidence evidence = new Evidence(sides, sound, table.firstProposals());
    Scorer scorer = new Scorer(evidence, likeness);
    Assignment picks = new Assignment(table, scorer);

    BySearch search = new BySearch();
    // A search takes the window that suits most heads, so those that are left get another.
    for (int round = 0; round < Tuning.SEARCHES; round++) {
      int rows = table.size();
      search.propose(evidence, scorer, picks, stage, table);
      if (table.size() == rows) {
        break;
      }
      if (stage != Stage.MOVED) {
        ByNeighbour.propose(evidence, new Assignment(table, scorer), table);
      }
      picks = new Assignment(table, scorer);
      // Wrong pairs could not show how well the counters repeat.
      evidence = new Evidence(sides, sound, picks.pair);
      scorer = new Scorer(evidence, likeness);
    }
    return new Matching(evidence, sound, picks, Judge.of(evidence, scorer, picks));
  }

  /** Judges the pairs of another method by the anchor alone. Luck takes none of them back. */
  static Matching judging(Sides sides, ThreadPairs pairs) {
    SoundCounters sound = SoundCounters.of(sides);
    Candidates table = new Candidates(sides);
    Stage[] stages = Stage.values();
    for (int a = 0; a < pairs.size(); a++) {
      if (pairs.isPaired(a)) {
        table.add(a, pairs.sourceBurst[a], stages[pairs.stage[a]], 0);
      }
    }
    Evidence evidence = new Evidence(sides, sound, table.firstProposals()).ofAnchorAlone();
    Scorer scorer = new Scorer(evidence, new Likeness(sides, sound));
    Assignment picks = new Assignment(table, scorer);
    Judge.Verdicts all = Judge.of(evidence, scorer, picks);
    return new Matching(
        evidence, sound, picks, new Judge.Verdicts(all.byCounts(), all.doubts(), new BitSet()));
  }

  /** A head's compute time, times the chance that it is confirmed wrongly. */
  double doubtfulNs(int a) {
    return verdicts.status(a) == Status.CONFIRMED
        ? verdicts.doubts()[a] * (double) evidence.sides.base.timeNs[a]
        : 0;
  }
}
