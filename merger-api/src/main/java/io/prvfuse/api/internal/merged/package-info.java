/** What a merged trace says of itself in any format: its runs, statuses and origins. */
@NullMarked
package io.prvfuse.api.internal.merged;

import org.jspecify.annotations.NullMarked;
