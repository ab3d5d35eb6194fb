package io.prvfuse.api.internal;

/** A run that can tell whether another process read the same files. */
public interface Fingerprinted {
  /** A checksum of all that was read: the records, and the files that name what is in them. */
  int fingerprint();
}
