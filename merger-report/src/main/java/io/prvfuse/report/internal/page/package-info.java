/** The HTML page: each class gathers the data of one part, and the scripts beside them draw it. */
@NullMarked
package io.prvfuse.report.internal.page;

import org.jspecify.annotations.NullMarked;
