/** The HTML report: Java gathers its data, and the scripts among the resources draw it. */
@NullMarked
package io.prvfuse.cli.report;

import org.jspecify.annotations.NullMarked;
