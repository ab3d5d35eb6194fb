package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import java.util.List;

/**
 * What was counted while the runs were matched.
 *
 * @param total the base's bursts on the selected threads
 * @param tallies one for each run
 */
public record MatchCounts(Amount total, List<MatchTally> tallies) {}
