/** Walks a run's bursts by thread, site and counter, for all the analyses. */
@NullMarked
package io.prvfuse.analysis.internal.bursts;

import org.jspecify.annotations.NullMarked;
