/** Shared by the modules of prvfuse. Not for users: anything here may change in any release. */
@NullMarked
package io.prvfuse.api.internal;

import org.jspecify.annotations.NullMarked;
