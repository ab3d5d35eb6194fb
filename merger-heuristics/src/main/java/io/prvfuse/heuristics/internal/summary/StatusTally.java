package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.PairRules;

/** Counts the base's bursts by one run's status, and the unmatched ones by the reason for it. */
public final class StatusTally {
  private static final int NO_PAIR = PairRules.UNMATCHED;
  private static final int WITHHELD = NO_PAIR + 1;
  private static final int NO_VALUES = NO_PAIR + 2;

  private final Amounts amounts = new Amounts(NO_VALUES + 1);

  /** Counts the heads of a thread that is fused and has its estimates. */
  static StatusTally of(FusedThread thread, long[] computeNs, int run) {
    StatusTally tally = new StatusTally();
    byte[] codes = thread.codes(run, Part.HEAD);
    for (int burst = 0; burst < thread.size; burst++) {
      int slot = codes[burst] == 0 ? NO_PAIR : codes[burst];
      if (slot == NO_PAIR && thread.hasPair(run, burst)) {
        slot = thread.isWithheld(run, burst) ? WITHHELD : NO_VALUES;
      }
      tally.amounts.addBurst(slot, computeNs[burst]);
    }
    return tally;
  }

  void addAll(StatusTally more) {
    amounts.addAll(more.amounts);
  }

  Amount with(Status status) {
    Amount amount = amounts.get(status.code());
    return status == Status.UNMATCHED
        ? amount.plus(withheld()).plus(pairedWithoutValues())
        : amount;
  }

  Amount withheld() {
    return amounts.get(WITHHELD);
  }

  Amount pairedWithoutValues() {
    return amounts.get(NO_VALUES);
  }
}
