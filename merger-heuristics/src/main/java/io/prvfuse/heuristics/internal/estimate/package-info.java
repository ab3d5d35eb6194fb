/** Works out, on request, the values that no run measured. */
@NullMarked
package io.prvfuse.heuristics.internal.estimate;

import org.jspecify.annotations.NullMarked;
