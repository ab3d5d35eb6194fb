package io.prvfuse.otf2.internal.read;

import io.prvfuse.api.internal.bursts.Sites;
import io.prvfuse.otf2.internal.definitions.Definitions;
import io.prvfuse.otf2.internal.definitions.Region;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A run's regions with their numbers as functions, and its sites. Safe for several threads. */
final class Regions {
  /** A deep recursion would otherwise give each of its levels a long site of its own. */
  static final int MOST_CALLERS = 16;

  /** A region with its global id, and its number in {@link Sites#function}. */
  record Known(int id, Region region, int function) {}

  private final Definitions definitions;
  private final Sites sites;
  private final Map<Integer, Known> known = new ConcurrentHashMap<>();

  Regions(Definitions definitions, Sites sites) {
    this.definitions = definitions;
    this.sites = sites;
  }

  Known get(int id) {
    return known.computeIfAbsent(
        id,
        first -> {
          Region region = Region.of(definitions, id);
          return new Known(id, region, sites.function(region.name()));
        });
  }

  Known inContext(int context) {
    return get(Region.idInContext(definitions, context));
  }

  int site(Known call, List<String> callers) {
    Region region = call.region();
    return sites.call(region.name(), callers, region.role() == Region.Role.COLLECTIVE);
  }

  int siteOfContext(int context) {
    return site(inContext(context), Region.callersOfContext(definitions, context, MOST_CALLERS));
  }
}
