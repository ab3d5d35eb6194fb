package io.prvfuse.tables.internal.dataset;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.RowSink;
import java.util.List;
import java.util.function.Function;

/**
 * A column of the training table, with what a model may do with it.
 *
 * @param unit empty for names and numbers that only identify
 * @param leakFor the targets that the column gives away
 * @param cells prepares the cells of one program
 */
record TrainingColumn(
    Column column,
    String unit,
    Role role,
    List<String> leakFor,
    Function<ProgramRows, Cell> cells) {
  enum Role {
    KEY,
    GROUP,
    FEATURE,
    TARGET,
    LEAK,
    WEIGHT,
    TRUST
  }

  /** The head that a row shows. Its weight is the number of fit heads that it stands for. */
  record Head(BurstTable bursts, int burst, String site, int phase, double weight) {}

  /** Writes the column's cell of one row. */
  interface Cell {
    void write(Head head, RowSink sink);
  }
}
