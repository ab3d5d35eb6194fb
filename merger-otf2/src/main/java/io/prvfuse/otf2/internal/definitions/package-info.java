/** What an archive defines: its threads, regions, communicators, metrics and clocks. */
@NullMarked
package io.prvfuse.otf2.internal.definitions;

import org.jspecify.annotations.NullMarked;
