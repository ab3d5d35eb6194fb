/** The training set: heads and tails as examples with features, and a sample of them. */
@NullMarked
package io.prvfuse.heuristics.internal.training;

import org.jspecify.annotations.NullMarked;
