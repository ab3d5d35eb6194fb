/** Validation, noise, derived metrics, outliers and planning. */
@NullMarked
package io.prvfuse.analysis;

import org.jspecify.annotations.NullMarked;
