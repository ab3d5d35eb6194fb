package io.prvfuse.paraver.internal.views;

import io.prvfuse.api.Formula;
import io.prvfuse.api.Metric;
import io.prvfuse.api.Provenance;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.write.MergedTypes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A metric as a Paraver view of a merged trace. Paraver knows no missing values, so the view shows
 * -1 in the useful time that has none.
 */
public final class MetricView {
  private static final double SECONDS_PER_NS = 1e-9;

  private final MergedTypes types;
  private final Map<String, Long> typeOf;
  private final Set<String> withHoles;
  private final Metric metric;

  /**
   * Makes a view that masks only the counters that need it. Each mask slows Paraver down, and
   * Paraver complains of a filter for an event that never occurs.
   *
   * @param withHoles the counters that some useful piece lacks
   */
  public MetricView(MergedTypes types, Set<String> withHoles, Metric metric) {
    this.withHoles = withHoles;
    this.types = types;
    this.typeOf = types.byName();
    this.metric = metric;
  }

  public String cfg(BigDecimal top) {
    CfgWindow known = inBurst();
    for (String counter : metric.formula().counters()) {
      known = withHoles.contains(counter) ? known.with("product", measured(counter)) : known;
    }
    for (Formula divisor : divisors()) {
      known = known.with("product", window(divisor).with("different", constant(0)));
    }
    CfgWindow view =
        window(metric.formula())
            .with("add", useful())
            .with("product", known)
            .with("substract", useful());
    List<String> description = new ArrayList<>();
    description.add(metric.description().isEmpty() ? metric.name() : metric.description());
    metric.assumptions().forEach(assumption -> description.add("Assumes " + assumption));
    description.add("-1 is useful time with no value: an unmatched burst, or a divisor of 0");
    return view.cfg(
        metric.name() + (isCrossRun() ? " (cross-run; -1: no value)" : " (-1: no value)"),
        description,
        List.of(
            "window_color_mode window_in_null_gradient_mode",
            "window_minimum_y 0",
            "window_maximum_y " + top.toPlainString()));
  }

  private List<Formula> divisors() {
    List<Formula> divisors = new ArrayList<>();
    for (Formula part : metric.formula().parts().toList()) {
      if (part instanceof Formula.Operation operation
          && operation.operator() == Formula.Operator.DIVIDE
          && !operation.right().counters().isEmpty()
          && !divisors.contains(operation.right())) {
        divisors.add(operation.right());
      }
    }
    return divisors;
  }

  private CfgWindow window(Formula formula) {
    if (formula instanceof Formula.Operation operation) {
      return window(operation.left())
          .with(spelling(operation.operator()), window(operation.right()));
    }
    if (formula instanceof Formula.Count count) {
      List<Long> type = List.of(type(count.counter()));
      CfgWindow next = CfgWindow.of(count.counter(), "Next Evt Val", type);
      return EventTypes.isDeltaCounter(type.get(0))
          ? next
          : next.with("substract", CfgWindow.of(count.counter(), "Last Evt Val", type));
    }
    if (formula instanceof Formula.Constant constant) {
      return constant(constant.value());
    }
    return pieceLength().composed("Prod", SECONDS_PER_NS);
  }

  /** 1 where a piece ends in a real value of the counter, else 0. */
  private CfgWindow measured(String counter) {
    long type = type(counter);
    if (!types.isOfBase(List.copyOf(typeOf.keySet()).indexOf(counter))) {
      return notPlaceholder(type, types.placeholderMark);
    }
    // While another set is active, the counter's next event lies beyond the piece.
    CfgWindow read =
        CfgWindow.of("Time between reads of " + counter, "Int. Between Evt", List.of(type))
            .with("different", pieceLength())
            .composed("Is Equal (Sign)", 0);
    return types
        .base
        .provenance()
        .map(earlier -> EventTypes.FIRST_PLACEHOLDER_MARK + earlier.inputs().size())
        .map(mark -> read.with("product", notPlaceholder(type, mark)))
        .orElse(read);
  }

  private static CfgWindow notPlaceholder(long type, long mark) {
    return CfgWindow.of("Not a placeholder", "Next Evt Type", List.of(type, mark))
        .composed("Is Equal (Sign)", (double) type);
  }

  private CfgWindow pieceLength() {
    List<Long> everyRead =
        typeOf.keySet().stream()
            .filter(counter -> !withHoles.contains(counter))
            .findFirst()
            .map(counter -> List.of(type(counter)))
            .orElse(List.copyOf(typeOf.values()));
    return CfgWindow.of("Time between reads", "Int. Between Evt", everyRead);
  }

  /** 1 in the useful time of bursts, whose ids count from 1. */
  private static CfgWindow inBurst() {
    return CfgWindow.of("In a burst", "Last Evt Val", List.of(EventTypes.BURST_ID))
        .with("minimum", useful());
  }

  /** The view is 0 outside the useful time, so a constant need only hold inside it. */
  private static CfgWindow constant(double value) {
    return CfgWindow.of("Constant", "Useful", List.of()).composed("Prod", value);
  }

  private static CfgWindow useful() {
    return CfgWindow.of("Useful", "Useful", List.of());
  }

  /** The trace has each counter from the first run that recorded it, and the base's times. */
  private boolean isCrossRun() {
    Provenance merge = types.provenance;
    Set<Integer> runs = new HashSet<>();
    for (String counter : metric.formula().counters()) {
      runs.add(merge.runsWith(counter).stream().findFirst().orElse(0));
    }
    if (metric.formula().usesTime()) {
      runs.add(merge.baseRun());
    }
    return runs.size() > 1;
  }

  private long type(String counter) {
    Long type = typeOf.get(counter);
    if (type == null) {
      throw new IllegalArgumentException(
          metric.name() + " needs " + counter + ", which no run has");
    }
    return type;
  }

  private static String spelling(Formula.Operator operator) {
    return switch (operator) {
      case ADD -> "add";
      case SUBTRACT -> "substract";
      case MULTIPLY -> "product";
      case DIVIDE -> "divide";
      case MIN -> "minimum";
      case MAX -> "maximum";
    };
  }
}
