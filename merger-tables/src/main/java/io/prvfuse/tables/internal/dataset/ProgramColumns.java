package io.prvfuse.tables.internal.dataset;

import io.prvfuse.api.Column;
import io.prvfuse.tables.internal.dataset.TrainingColumn.Role;
import io.prvfuse.tables.internal.rows.PhaseColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** The columns that say which input and which phase of its application a row is from. */
final class ProgramColumns {
  private ProgramColumns() {}

  static List<TrainingColumn> of(List<ProgramRows> programs) {
    List<TrainingColumn> columns = new ArrayList<>();
    columns.add(constant("ranks", "ranks", Role.FEATURE, program -> program.run().ranks()));
    if (programs.stream().map(ProgramRows::name).distinct().count() < programs.size()) {
      columns.add(constant("input", "", Role.KEY, program -> programs.indexOf(program) + 1));
    }
    if (programs.stream().anyMatch(ProgramRows::hasPhases)) {
      // A phase is learnt from IPC among other rates, so it gives the targets away.
      columns.add(
          new TrainingColumn(
              Column.integer("phase"),
              "",
              Role.GROUP,
              TrainingColumns.TARGETS,
              program -> (head, sink) -> PhaseColumn.write(head.phase(), sink)));
    }
    return columns;
  }

  private static TrainingColumn constant(
      String name, String unit, Role role, ToIntFunction<ProgramRows> valueOf) {
    return new TrainingColumn(
        Column.integer(name),
        unit,
        role,
        List.of(),
        program -> {
          int value = valueOf.applyAsInt(program);
          return (head, sink) -> sink.integer(value);
        });
  }
}
