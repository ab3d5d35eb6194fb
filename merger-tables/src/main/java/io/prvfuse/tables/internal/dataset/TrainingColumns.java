package io.prvfuse.tables.internal.dataset;

import static io.prvfuse.tables.internal.rows.ColumnGroup.writeCount;
import static io.prvfuse.tables.internal.rows.ColumnGroup.writeLabel;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import io.prvfuse.api.internal.counters.CounterKind;
import io.prvfuse.tables.internal.dataset.TrainingColumn.Cell;
import io.prvfuse.tables.internal.dataset.TrainingColumn.Head;
import io.prvfuse.tables.internal.dataset.TrainingColumn.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Defines the columns of the training table, from left to right. */
final class TrainingColumns {
  static final List<String> TARGETS = List.of("ipc", "duration_ns");

  private final List<TrainingColumn> columns = new ArrayList<>();

  private TrainingColumns() {}

  static List<TrainingColumn> of(
      List<ProgramRows> programs, List<String> counters, RowRules rules) {
    TrainingColumns all = new TrainingColumns();
    all.addKeys(programs);
    all.addCall("prev_", Side.PREVIOUS);
    all.addCall("next_", Side.NEXT);
    counters.forEach(all::addCount);
    counters.stream()
        .filter(name -> CounterKind.of(name) != CounterKind.INSTRUCTIONS)
        .forEach(all::addRate);
    all.addTargets();
    if (rules.isCapped()) {
      all.add(
          Column.decimal("weight"),
          "bursts",
          Role.WEIGHT,
          (head, sink) -> sink.decimal(head.weight()));
    }
    if (rules.estimates()) {
      all.columns.add(
          new TrainingColumn(
              Column.text("estimated"), "", Role.TRUST, List.of(), TrainingColumns::estimated));
      counters.stream()
          .filter(counter -> programs.stream().anyMatch(program -> hasInterval(program, counter)))
          .forEach(all::addInterval);
    }
    all.columns.addAll(ProgramColumns.of(programs));
    return List.copyOf(all.columns);
  }

  private void add(Column column, String unit, Role role, Cell cell) {
    columns.add(new TrainingColumn(column, unit, role, List.of(), program -> cell));
  }

  private void addKeys(List<ProgramRows> programs) {
    columns.add(
        new TrainingColumn(
            Column.text("application"),
            "",
            Role.GROUP,
            List.of(),
            program -> (head, sink) -> sink.text(program.name())));
    add(Column.text("site"), "", Role.GROUP, (head, sink) -> sink.text(head.site()));
    if (programs.stream()
        .flatMap(program -> program.run().threads().stream())
        .anyMatch(thread -> thread.application() > 1)) {
      add(
          Column.integer("appl"),
          "",
          Role.KEY,
          (head, sink) -> sink.integer(head.bursts().thread().application()));
    }
    add(
        Column.integer("task"),
        "",
        Role.KEY,
        (head, sink) -> sink.integer(head.bursts().thread().task()));
    add(
        Column.integer("thread"),
        "",
        Role.KEY,
        (head, sink) -> sink.integer(head.bursts().thread().thread()));
    add(Column.integer("burst_id"), "", Role.KEY, (head, sink) -> sink.integer(head.burst() + 1L));
  }

  private void addCall(String prefix, Side side) {
    add(
        Column.text(prefix + "call"),
        "",
        Role.FEATURE,
        (head, sink) -> writeLabel(head.bursts().site(head.burst(), side).call(), sink));
    add(
        Column.text(prefix + "caller"),
        "",
        Role.GROUP,
        (head, sink) -> writeLabel(head.bursts().site(head.burst(), side).caller(), sink));
    add(
        Column.integer(prefix + "bytes"),
        "bytes",
        Role.FEATURE,
        (head, sink) -> writeCount(head.bursts().bytes(head.burst(), side), sink));
    add(
        Column.integer(prefix + "partner"),
        "task",
        Role.FEATURE,
        (head, sink) -> {
          int partner = head.bursts().partner(head.burst(), side);
          writeCount(partner == 0 ? BurstTable.MISSING : partner, sink);
        });
  }

  private void addCount(String counter) {
    addOfCounter(
        counter,
        Column.integer(counter),
        "events",
        program -> {
          int column = program.run().counterIndex(counter);
          return (head, sink) -> writeCount(count(head, column), sink);
        });
  }

  private void addRate(String counter) {
    addOfCounter(
        counter,
        Column.decimal(counter + "_per_ins"),
        "events per instruction",
        program ->
            ratio(program.run().counterIndex(counter), column(program, CounterKind.INSTRUCTIONS)));
  }

  private void addOfCounter(
      String counter, Column column, String unit, Function<ProgramRows, Cell> cells) {
    List<String> leakFor = leakFor(counter);
    columns.add(
        new TrainingColumn(
            column, unit, leakFor.isEmpty() ? Role.FEATURE : Role.LEAK, leakFor, cells));
  }

  private static List<String> leakFor(String counter) {
    // Whatever counts cycles, such as stalled or idle ones, gives both targets away.
    return CounterKind.of(counter).isClock() ? TARGETS : List.of();
  }

  private void addTargets() {
    columns.add(
        new TrainingColumn(
            Column.decimal("ipc"),
            "instructions per cycle",
            Role.TARGET,
            List.of("duration_ns"),
            program ->
                ratio(
                    column(program, CounterKind.INSTRUCTIONS),
                    column(program, CounterKind.CYCLES))));
    columns.add(
        new TrainingColumn(
            Column.integer("duration_ns"),
            "ns",
            Role.TARGET,
            List.of("ipc"),
            program ->
                (head, sink) ->
                    sink.integer(
                        head.bursts().headEndNs(head.burst())
                            - head.bursts().beginNs(head.burst()))));
  }

  private static Cell estimated(ProgramRows program) {
    List<String> names = program.counters();
    int[] columns = names.stream().mapToInt(program.run()::counterIndex).toArray();
    return (head, sink) ->
        writeLabel(
            IntStream.range(0, columns.length)
                .filter(i -> head.bursts().isEstimate(columns[i], head.burst(), Part.HEAD))
                .mapToObj(names::get)
                .collect(Collectors.joining(";")),
            sink);
  }

  private static boolean hasInterval(ProgramRows program, String counter) {
    return program.run() instanceof FusedTable fused
        && fused.countersWithIntervals().contains(counter);
  }

  private void addInterval(String counter) {
    for (boolean low : new boolean[] {true, false}) {
      columns.add(
          new TrainingColumn(
              Column.integer(counter + (low ? "_low" : "_high")),
              "events",
              Role.TRUST,
              leakFor(counter),
              program -> bound(program, counter, low)));
    }
  }

  private static Cell bound(ProgramRows program, String counter, boolean low) {
    int column = program.run().counterIndex(counter);
    if (hasInterval(program, counter)) {
      return (head, sink) -> {
        FusedBursts bursts = (FusedBursts) head.bursts();
        writeCount(
            low
                ? bursts.low(column, head.burst(), Part.HEAD)
                : bursts.high(column, head.burst(), Part.HEAD),
            sink);
      };
    }
    // What the base measured itself needs no interval. Any other value has none that is known.
    return (head, sink) ->
        writeCount(
            column >= 0 && program.isMeasuredByBase(head.bursts(), column, head.burst())
                ? count(head, column)
                : BurstTable.MISSING,
            sink);
  }

  private static int column(ProgramRows program, CounterKind kind) {
    return program.counters().stream()
        .filter(name -> CounterKind.of(name) == kind)
        .findFirst()
        .map(program.run()::counterIndex)
        .orElse(-1);
  }

  private static Cell ratio(int dividend, int divisor) {
    return (head, sink) ->
        sink.decimal(
            dividend < 0 || divisor < 0
                ? Double.NaN
                : (double) count(head, dividend) / (double) count(head, divisor));
  }

  private static long count(Head head, int column) {
    return column < 0 ? BurstTable.MISSING : head.bursts().count(column, head.burst(), Part.HEAD);
  }
}
