package io.prvfuse.tables;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of samples.
 *
 * @param traceStartNs what its clock read when the trace began, if the user said so
 */
record SampleSource(Path file, @Nullable Long traceStartNs) {}
