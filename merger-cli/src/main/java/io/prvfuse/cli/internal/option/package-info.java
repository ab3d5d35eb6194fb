/** Groups of options that several commands share. */
@NullMarked
package io.prvfuse.cli.internal.option;

import org.jspecify.annotations.NullMarked;
