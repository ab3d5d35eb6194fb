/** Tells how a merge went: as a verdict, as JSON and as an HTML page. */
@NullMarked
package io.prvfuse.report;

import org.jspecify.annotations.NullMarked;
