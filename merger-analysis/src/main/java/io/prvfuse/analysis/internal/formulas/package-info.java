/** Reads metric definitions, and spells them out in a run's counters. */
@NullMarked
package io.prvfuse.analysis.internal.formulas;

import org.jspecify.annotations.NullMarked;
