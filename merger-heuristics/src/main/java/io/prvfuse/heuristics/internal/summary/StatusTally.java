package io.prvfuse.heuristics.internal.summary;

import io.prvfuse.api.Amount;
import io.prvfuse.api.Pairing;
import io.prvfuse.api.Part;
import io.prvfuse.api.Status;
import io.prvfuse.heuristics.internal.fuse.FusedThread;
import io.prvfuse.heuristics.internal.fuse.PairRules;

/** Counts the base's bursts by one run's status, and the unmatched ones by the reason for it. */
final class StatusTally {
  private static final int NO_PAIR = PairRules.UNMATCHED;
  private static final int WITHHELD = NO_PAIR + 1;
  private static final int NO_VALUES = NO_PAIR + 2;

  private final Amounts amounts = new Amounts(NO_VALUES + 1);

  void addUnpaired(long computeNs) {
    amounts.addBurst(NO_PAIR, computeNs);
  }

  void addPaired(byte status, boolean pairHasValues, long computeNs) {
    int reason = pairHasValues ? WITHHELD : NO_VALUES;
    amounts.addBurst(status == PairRules.UNMATCHED ? reason : status, computeNs);
  }

  /** Counts the heads of a thread that is fused and has its estimates. */
  void addThread(FusedThread thread, int run) {
    byte[] codes = thread.codes(run, Part.HEAD);
    Pairing pairing = thread.pairing(run);
    for (int burst = 0; burst < thread.size; burst++) {
      long computeNs = thread.usefulNs(burst, Part.HEAD);
      if (codes[burst] == PairRules.UNMATCHED && pairing.isPaired(burst)) {
        addPaired(codes[burst], thread.isWithheld(run, burst), computeNs);
      } else {
        amounts.addBurst(codes[burst], computeNs);
      }
    }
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
