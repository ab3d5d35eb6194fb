package io.prvfuse.analysis.internal.bursts;

import io.prvfuse.api.Site;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One caller of a site, such as {@code CommSend (lulesh-comm.cc:412)}, taken apart.
 *
 * @param line 0 if the trace gives none
 */
public record Frame(String function, int line) {
  private static final Pattern WITH_LINE = Pattern.compile("(.*) \\([^()]*?(\\d{1,9})\\)");

  public static Frame of(String caller) {
    Matcher parts = WITH_LINE.matcher(caller);
    return parts.matches()
        ? new Frame(parts.group(1), Integer.parseInt(parts.group(2)))
        : new Frame(caller, 0);
  }

  /** A site's callers, innermost first. A site with none has one that is empty. */
  public static List<String> callersOf(Site site) {
    return List.of(site.stack().split(" < ", -1));
  }
}
