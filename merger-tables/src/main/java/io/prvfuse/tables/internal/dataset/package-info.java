/** Picks the bursts of several programs that are fit to train on, and describes their columns. */
@NullMarked
package io.prvfuse.tables.internal.dataset;

import org.jspecify.annotations.NullMarked;
