/** Writes small traces for the tests. Not shipped. */
@NullMarked
package io.prvfuse.testkit;

import org.jspecify.annotations.NullMarked;
