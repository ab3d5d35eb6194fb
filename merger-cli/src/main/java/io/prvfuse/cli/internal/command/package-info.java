/** One class for each command, which checks its options and calls the library. */
@NullMarked
package io.prvfuse.cli.internal.command;

import org.jspecify.annotations.NullMarked;
