package io.prvfuse.api;

/** The two parts of a burst. */
public enum Part {
  /** Up to the first failed poll, else the whole burst: the work that repeats. */
  HEAD,
  /** After the first failed poll: mostly waiting, which never repeats. */
  TAIL
}
