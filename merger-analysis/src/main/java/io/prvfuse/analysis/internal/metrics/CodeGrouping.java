package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.Frame;
import io.prvfuse.analysis.metrics.CodeRegion;
import io.prvfuse.analysis.metrics.MetricGroup;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Groups bursts by the place in the code: the calls around them, or only the functions. */
public final class CodeGrouping implements Grouping<CodeRegion> {

  private final boolean byFunction;
  private final int level;
  private final Map<List<Site>, CodeRegion> known = new ConcurrentHashMap<>();

  /** The level says which caller names a call: 1 is the innermost. */
  public CodeGrouping(boolean byFunction, int level) {
    this.byFunction = byFunction;
    this.level = level;
  }

  @Override
  public OnThread<CodeRegion> onThread(BurstColumns bursts) {
    return new OnThread<>(burst -> CallPair.sitesOf(bursts, burst), burst -> key(bursts, burst));
  }

  private CodeRegion key(BurstTable bursts, int burst) {
    Site previous = bursts.site(burst, Side.PREVIOUS);
    Site next = bursts.site(burst, Side.NEXT);
    return hasSites()
        ? new CodeRegion(previous.call(), previous.caller(), next.call(), next.caller())
        : known.computeIfAbsent(List.of(previous, next), sites -> regionBetween(previous, next));
  }

  private CodeRegion regionBetween(Site previous, Site next) {

    if (!byFunction) {
      return new CodeRegion(previous.call(), caller(previous), next.call(), caller(next));
    }
    String from = Frame.of(caller(previous)).function();
    String to = Frame.of(caller(next)).function();
    if (from.equals(to) && !to.isEmpty()) {
      return new CodeRegion("", "", "", to);
    }
    // Where the trace names no caller, the call is all that tells places apart.
    return new CodeRegion(
        from.isEmpty() ? previous.call() : "", from, to.isEmpty() ? next.call() : "", to);
  }

  /** The caller at the level, or the outermost one if the trace has fewer. */
  private String caller(Site site) {
    List<String> callers = Frame.callersOf(site);
    return callers.get(Math.min(level, callers.size()) - 1);
  }

  @Override
  public Optional<CodeRegion> keyOfFunction(String function) {
    return byFunction ? Optional.of(new CodeRegion("", "", "", function)) : Optional.empty();
  }

  @Override
  public boolean spansRanks() {
    return true;
  }

  /** Whether each group is one site of the burst table. */
  private boolean hasSites() {
    return !byFunction && level == 1;
  }

  @Override
  public List<Column> columns() {
    return Stream.of("prev_call", "prev_caller", "next_call", "next_caller")
        .map(Column::text)
        .toList();
  }

  @Override
  public List<Object> cells(CodeRegion key) {
    return List.of(key.previousCall(), key.previousCaller(), key.nextCall(), key.nextCaller());
  }

  @Override
  public String site(CodeRegion key) {
    return hasSites()
        ? Site.idBetween(
            new Site(key.previousCall(), key.previousCaller(), "", false),
            new Site(key.nextCall(), key.nextCaller(), "", false))
        : "";
  }

  @Override
  public Comparator<Map.Entry<CodeRegion, MetricGroup>> order() {
    return Comparator.comparingLong(group -> -group.getValue().amount().computeNs());
  }
}
