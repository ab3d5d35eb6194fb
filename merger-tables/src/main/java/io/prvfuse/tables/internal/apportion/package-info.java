/** Shares each sampled amount among the bursts that ran on its node. */
@NullMarked
package io.prvfuse.tables.internal.apportion;

import org.jspecify.annotations.NullMarked;
