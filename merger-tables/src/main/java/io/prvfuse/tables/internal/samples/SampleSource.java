package io.prvfuse.tables.internal.samples;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of samples.
 *
 * @param traceStartNs what its clock read when the trace began, if the user said so
 */
public record SampleSource(Path file, @Nullable Long traceStartNs) {}
