package io.prvfuse.heuristics;

import io.prvfuse.api.PrvfuseException;

/** The runs match too little to be runs of one program. The message says where they part. */
public final class PoorMatchException extends PrvfuseException {
  private static final long serialVersionUID = 1;

  /** Takes the cause and the way out, as its superclass does. */
  public PoorMatchException(String cause, String advice) {
    super(cause, advice);
  }
}
