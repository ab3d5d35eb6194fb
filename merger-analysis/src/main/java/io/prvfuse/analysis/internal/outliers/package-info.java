/** Compares the speed of nodes and ranks on the same work. */
@NullMarked
package io.prvfuse.analysis.internal.outliers;

import org.jspecify.annotations.NullMarked;
