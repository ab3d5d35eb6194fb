package io.prvfuse.report.internal.phases;

import io.prvfuse.api.Column;
import io.prvfuse.api.Row;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Heads that were drawn in proportion to their time, with their rates. */
record PhaseScatter(List<String> rates, List<Dot> dots) {
  private static final int MOST_DOTS = 1500;
  private static final int MOST_RATES = 24;
  private static final String SHARE = "time_share";
  private static final MathContext DIGITS = new MathContext(4);

  /** A head. Its share is the part of all compute time that it stands for. */
  record Dot(long phase, long beginNs, long usefulNs, double share, List<Double> rates) {}

  /** Thins the table of {@code Phases.sample()}. */
  static PhaseScatter of(Table sample, TimeWindow window) {
    List<String> rates =
        sample.columns().stream()
            .map(Column::name)
            .dropWhile(name -> !name.equals(SHARE))
            .skip(1)
            .limit(MOST_RATES)
            .toList();
    List<Row> rows = new ArrayList<>();
    sample.rows().forEach(rows::add);
    rows.removeIf(row -> beginNs(row) < window.fromNs() || beginNs(row) >= window.toNs());
    double step =
        rows.size() <= MOST_DOTS
            ? 0
            : rows.stream().mapToDouble(PhaseScatter::share).sum() / MOST_DOTS;
    List<Dot> dots = new ArrayList<>();
    // Each phase keeps its own count, so that a small one has dots too.
    Map<Long, Double> owed = new HashMap<>();
    for (Row row : rows) {
      long phase = row.integer("phase").orElseThrow();
      double left = owed.getOrDefault(phase, step) + Math.min(step, share(row));
      owed.put(phase, left >= step ? left - step : left);
      if (left >= step) {
        dots.add(
            new Dot(
                phase,
                beginNs(row),
                row.integer("useful_ns").orElseThrow(),
                rounded(Math.max(step, share(row))),
                rates.stream()
                    .map(rate -> rounded(row.decimal(rate).orElse(Double.NaN)))
                    .toList()));
      }
    }
    return new PhaseScatter(rates, dots);
  }

  private static long beginNs(Row row) {
    return row.integer("begin_ns").orElseThrow();
  }

  private static double share(Row row) {
    return row.decimal(SHARE).orElseThrow();
  }

  private static double rounded(double value) {
    return Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : value;
  }
}
