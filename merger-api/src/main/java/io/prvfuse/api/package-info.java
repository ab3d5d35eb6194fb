/** The model: runs, burst tables and fused tables. */
@NullMarked
package io.prvfuse.api;

import org.jspecify.annotations.NullMarked;
