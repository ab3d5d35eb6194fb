/** Puts a page's data, scripts and styles into its template. */
@NullMarked
package io.prvfuse.report.internal.html;

import org.jspecify.annotations.NullMarked;
