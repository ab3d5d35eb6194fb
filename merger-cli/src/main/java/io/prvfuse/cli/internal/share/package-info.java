/** Writes the man pages and shell completions during the build. */
@NullMarked
package io.prvfuse.cli.internal.share;

import org.jspecify.annotations.NullMarked;
