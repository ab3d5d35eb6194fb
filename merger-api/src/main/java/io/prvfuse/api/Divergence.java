package io.prvfuse.api;

/**
 * A place in the program where a run diverges from the base.
 *
 * @param previous the call before the bursts
 * @param next the call after them
 * @param unmatched the base's bursts here that have no pair
 * @param differing those whose pair does other work
 * @param firstThread the thread of the earliest of them
 * @param firstNs when that one began
 */
public record Divergence(
    Site previous,
    Site next,
    Amount unmatched,
    Amount differing,
    ThreadId firstThread,
    long firstNs) {}
