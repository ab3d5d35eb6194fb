/** What people read on a terminal: the streams, the progress bar and the layout of results. */
@NullMarked
package io.prvfuse.cli.internal.terminal;

import org.jspecify.annotations.NullMarked;
