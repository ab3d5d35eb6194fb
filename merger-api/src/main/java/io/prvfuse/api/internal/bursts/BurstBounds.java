package io.prvfuse.api.internal.bursts;

/**
 * Where one thread's bursts begin and end, and the calls between them. Call {@code b} comes before
 * burst {@code b}. The arrays may be longer than needed.
 *
 * @param fromStates whether the bursts are Running states, and not the times between calls
 * @param site each call's site
 * @param bytes each call's size apart from its messages, or missing
 * @param communicator the key of each call's communicator; 0 where the trace shows none
 */
@SuppressWarnings("ArrayRecordComponent") // Bounds are never compared.
record BurstBounds(
    int size,
    boolean fromStates,
    long[] begin,
    long[] end,
    int[] site,
    long[] bytes,
    long[] communicator) {

  boolean hasCalls() {
    return !fromStates && size > 0;
  }
}
