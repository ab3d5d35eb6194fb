package io.prvfuse.analysis.metrics;

import io.prvfuse.analysis.Efficiency;

/**
 * One version or scale of a program, set against the reference by the POP model. A scaling is 1 for
 * the reference and higher where this version does better. It is NaN if a counter is missing.
 *
 * @param speedup the reference's elapsed time over this one's; times the growth in threads under
 *     weak scaling
 * @param computationScaling the same for the compute time of all threads, which is the product of
 *     the next three
 * @param instructionScaling the same for the instructions
 * @param ipcScaling this version's IPC over the reference's
 * @param frequencyScaling the same for the cycles per second
 */
public record Version(
    String name,
    int ranks,
    Efficiency efficiency,
    double speedup,
    double computationScaling,
    double instructionScaling,
    double ipcScaling,
    double frequencyScaling) {

  /** The parallel efficiency times the computation scaling. */
  public double globalEfficiency() {
    return efficiency.parallel() * computationScaling;
  }
}
