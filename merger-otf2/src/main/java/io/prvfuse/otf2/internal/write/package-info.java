/** Writes a merged archive: the base's records, with metrics added. */
@NullMarked
package io.prvfuse.otf2.internal.write;

import org.jspecify.annotations.NullMarked;
