package io.prvfuse.analysis.internal.phases;

import io.prvfuse.analysis.internal.bursts.Frame;
import io.prvfuse.api.Site;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names a place by the functions that the work lies between, and passes over those that only wrap
 * MPI. A wrapper is called from several places or makes several MPI calls itself, and most time of
 * the heads that border on it passes elsewhere.
 */
final class PlaceNames {
  private static final double MOST_SHARE_IN_A_WRAPPER = 0.25;
  private static final Pattern PARAMETERS = Pattern.compile("(?<=[\\w>])\\(.*\\)( const)?$");
  private static final Pattern START_UP =
      Pattern.compile("_start|__libc_.*|start_thread|_*clone3?");

  private final Map<Site, List<Frame>> stacks = new HashMap<>();
  private final Set<String> wrappers = new HashSet<>();
  private final IdentityHashMap<Place, String> names = new IdentityHashMap<>();
  private final Map<String, String> shortNames = new HashMap<>();

  PlaceNames(Set<Site> sites, List<Head> heads) {
    Map<String, Set<Frame>> calledFrom = new HashMap<>();
    Map<String, Set<String>> calls = new HashMap<>();
    for (Site site : sites) {
      List<Frame> stack = stack(site);
      if (!stack.isEmpty() && !site.call().isEmpty()) {
        calls
            .computeIfAbsent(stack.get(0).function(), name -> new HashSet<>())
            .add(site.call() + site.caller());
        for (int depth = 1; depth < stack.size(); depth++) {
          calledFrom
              .computeIfAbsent(stack.get(depth - 1).function(), name -> new HashSet<>())
              .add(stack.get(depth));
        }
      }
    }
    Map<String, Double> inside = new HashMap<>();
    Map<String, Double> bordering = new HashMap<>();
    for (Head head : heads) {
      Place place = head.place();
      inside.merge(enclosing(place), head.weight(), Double::sum);
      Stream.concat(stack(place.previous()).stream(), stack(place.next()).stream())
          .map(Frame::function)
          .distinct()
          .forEach(function -> bordering.merge(function, head.weight(), Double::sum));
    }

    calledFrom.forEach(
        (function, callers) -> {
          if ((callers.size() > 1 || calls.getOrDefault(function, Set.of()).size() > 1)
              && inside.getOrDefault(function, 0.0)
                  <= MOST_SHARE_IN_A_WRAPPER * bordering.getOrDefault(function, 0.0)) {
            wrappers.add(function);
          }
        });
  }

  /** Such as {@code solve}, {@code halo -> solve} or {@code MPI_Wait -> MPI_Isend}; or empty. */
  String of(Place place) {
    return place.function().isEmpty()
        ? names.computeIfAbsent(place, this::between)
        : shortName(place.function());
  }

  /** A C++ function's parameters would fill the line. */
  private String shortName(String function) {
    return shortNames.computeIfAbsent(
        function, absent -> PARAMETERS.matcher(function).replaceFirst(""));
  }

  private String between(Place place) {
    String from = shortName(function(place.previous()));
    String to = shortName(function(place.next()));
    if (from.equals(to) && !to.isEmpty()) {
      return to;
    }
    return Stream.of(
            from.isEmpty() ? place.previous().call() : from,
            to.isEmpty() ? place.next().call() : to)
        .filter(end -> !end.isEmpty())
        .collect(Collectors.joining(" -> "));
  }

  /** The innermost caller that is no wrapper, or else the outermost. */
  private String function(Site site) {
    List<Frame> stack = stack(site);
    return stack.stream()
        .map(Frame::function)
        .filter(function -> !wrappers.contains(function))
        .findFirst()
        .orElse(stack.isEmpty() ? "" : stack.get(stack.size() - 1).function());
  }

  /** The function that went on from one of its lines to a later one during a head, or empty. */
  private String enclosing(Place place) {
    List<Frame> before = stack(place.previous());
    List<Frame> after = stack(place.next());
    for (int from = 0; from < before.size(); from++) {
      for (int to = 0; to < after.size(); to++) {
        int outer = Math.min(before.size() - from, after.size() - to);
        if (before.get(from).function().equals(after.get(to).function())
            && before.get(from).line() < after.get(to).line()
            && before.subList(from + 1, from + outer).equals(after.subList(to + 1, to + outer))) {
          return after.get(to).function();
        }
      }
    }
    return "";
  }

  private List<Frame> stack(Site site) {
    return stacks.computeIfAbsent(
        site,
        absent ->
            Frame.callersOf(site).stream()
                .map(Frame::of)
                .filter(
                    frame ->
                        !frame.function().isEmpty()
                            && !START_UP.matcher(frame.function()).matches())
                .toList());
  }
}
