/** Writes a merged trace: the base's lines, with the fused values between them. */
@NullMarked
package io.prvfuse.paraver.internal.write;

import org.jspecify.annotations.NullMarked;
