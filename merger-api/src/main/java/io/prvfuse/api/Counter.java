package io.prvfuse.api;

/**
 * A hardware counter. Runs share a counter when its name is the same.
 *
 * @param name such as {@code PAPI_TOT_INS}; {@code NAME@N} for run N's copy of a shared counter
 * @param description the trace's words for it, or empty
 */
public record Counter(String name, String description) {}
