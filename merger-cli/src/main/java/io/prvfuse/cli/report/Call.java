package io.prvfuse.cli.report;

import io.prvfuse.api.Site;

/** A call as the page names it. The names are cut, since C++ callers have no bound. */
record Call(String name, String caller) {
  private static final int LONGEST_NAME = 160;

  Call {
    name = cut(name);
    caller = cut(caller);
  }

  static Call of(Site site) {
    return new Call(site.call(), site.caller());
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
