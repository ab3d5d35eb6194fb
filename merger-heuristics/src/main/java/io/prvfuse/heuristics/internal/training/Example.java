package io.prvfuse.heuristics.internal.training;

/**
 * A head or a tail, described in terms that mean the same in every run.
 *
 * @param places keys of its place in the program, from the exact site to anywhere
 * @param siteOfTail the key of the exact site for a tail between the same calls
 * @param work its anchor, or 1 where there is none; counts are learnt for each unit of it
 * @param size its anchor, or else its time
 * @param features the numbers that the trees decide by
 * @param counts its values by the run's counters; empty for a burst of the base that is asked about
 */
@SuppressWarnings("ArrayRecordComponent") // It is on a hot path, and is never compared.
public record Example(
    long[] places, long siteOfTail, double work, double size, float[] features, long[] counts) {
  public double rate(int counter) {
    return (double) counts[counter] / work;
  }

  public long site() {
    return places[0];
  }
}
