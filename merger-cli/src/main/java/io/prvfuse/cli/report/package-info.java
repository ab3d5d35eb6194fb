/** The former home of the report, kept for code that was written against it. */
@NullMarked
package io.prvfuse.cli.report;

import org.jspecify.annotations.NullMarked;
