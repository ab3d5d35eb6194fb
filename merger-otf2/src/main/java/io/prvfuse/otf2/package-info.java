/** Reads and writes OTF2 archives, as Score-P records them. */
@NullMarked
package io.prvfuse.otf2;

import org.jspecify.annotations.NullMarked;
