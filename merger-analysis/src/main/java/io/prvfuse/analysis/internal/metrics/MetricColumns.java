package io.prvfuse.analysis.internal.metrics;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import io.prvfuse.api.Run;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The metrics of single bursts, as columns of a burst table. */
public final class MetricColumns implements BurstExtras {
  private final MetricCalculator calculator;
  private final Run run;

  public MetricColumns(MetricCalculator calculator, Run run) {
    this.calculator = calculator;
    this.run = run;
  }

  @Override
  public List<Column> columns() {
    return Stream.concat(
            calculator.metrics().stream().map(metric -> Column.decimal(metric.name())),
            Stream.of(Column.text("cross_run_metrics"), Column.text("estimated_metrics")))
        .toList();
  }

  @Override
  public Filler filler(BurstTable bursts) {
    BurstOperands reader = new BurstOperands(calculator, run, bursts);
    NameList crossRun = new NameList();
    NameList estimated = new NameList();
    return (burst, part, sink) -> {
      reader.read(burst, part);
      for (int metric = 0; metric < calculator.metrics().size(); metric++) {
        OperandOrigin origin = reader.origin(calculator.operandsOf(metric));
        // A ratio over some pieces estimates the burst's ratio, but their total is not its total.
        boolean partial = origin == OperandOrigin.SOME_PIECES;
        double value =
            origin.hasValues() && (!partial || calculator.isRatio(metric))
                ? calculator.evaluate(metric, reader.values())
                : Double.NaN;
        sink.decimal(value);
        crossRun.chosen.set(metric, origin.isCrossRun() && !Double.isNaN(value));
        estimated.chosen.set(metric, (partial || origin.isEstimated()) && !Double.isNaN(value));
      }
      crossRun.write(sink);
      estimated.write(sink);
    };
  }

  /** A cell that names some metrics. Few combinations occur, so each is spelled once. */
  private final class NameList {
    private final BitSet chosen = new BitSet();
    private final Map<BitSet, String> spelled = new HashMap<>();

    void write(RowSink sink) {
      if (chosen.isEmpty()) {
        sink.missing();
        return;
      }
      String text = spelled.get(chosen);
      if (text == null) {
        text =
            chosen.stream()
                .mapToObj(metric -> calculator.metrics().get(metric).name())
                .collect(Collectors.joining(" "));
        spelled.put((BitSet) chosen.clone(), text);
      }
      sink.text(text);
    }
  }
}
