/** What the other packages must agree on: event numbers, file names, the header and the limits. */
@NullMarked
package io.prvfuse.paraver.internal.format;

import org.jspecify.annotations.NullMarked;
