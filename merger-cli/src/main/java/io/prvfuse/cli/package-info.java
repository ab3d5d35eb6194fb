/** The command line and the report. */
@NullMarked
package io.prvfuse.cli;

import org.jspecify.annotations.NullMarked;
