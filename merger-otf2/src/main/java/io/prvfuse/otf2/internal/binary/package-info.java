/** The files of an archive and their bytes: chunks, records and numbers, in both directions. */
@NullMarked
package io.prvfuse.otf2.internal.binary;

import org.jspecify.annotations.NullMarked;
