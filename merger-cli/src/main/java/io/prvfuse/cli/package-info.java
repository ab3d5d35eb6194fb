/** The command line. */
@NullMarked
package io.prvfuse.cli;

import org.jspecify.annotations.NullMarked;
