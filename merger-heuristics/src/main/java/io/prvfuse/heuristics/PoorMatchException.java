package io.prvfuse.heuristics;

import io.prvfuse.api.PrvfuseException;

/** The runs match too little to be runs of one program. The message says where they part. */
public final class PoorMatchException extends PrvfuseException {
  private static final long serialVersionUID = 1;

  PoorMatchException(String cause, String advice) {
    super(cause, advice);
  }
}
