package io.prvfuse.report.internal.page;

import io.prvfuse.api.Site;

/** A call as the page names it. The names are cut, since C++ callers have no bound. */
record CallLabel(String name, String caller) {
  private static final int LONGEST_NAME = 160;

  CallLabel {
    name = cut(name);
    caller = cut(caller);
  }

  static CallLabel of(Site site) {
    return new CallLabel(site.call(), site.caller());
  }

  /** Keeps both ends, since the file and line come last. */
  private static String cut(String text) {
    return text.length() <= LONGEST_NAME
        ? text
        : text.substring(0, LONGEST_NAME / 2)
            + "…"
            + text.substring(text.length() - LONGEST_NAME / 2);
  }
}
