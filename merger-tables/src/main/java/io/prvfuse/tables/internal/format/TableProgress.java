package io.prvfuse.tables.internal.format;

import io.prvfuse.api.Progress;
import io.prvfuse.api.Table;
import io.prvfuse.api.Workspace;

/**
 * Reports the writing of tables that have a block for each thread. A table of one block is too
 * quick to report.
 */
final class TableProgress {
  private TableProgress() {}

  static Progress begin(Table table, Workspace workspace) {
    if (table.blocks() <= 1) {
      return Progress.NONE;
    }
    workspace.progress().begin("writing the table", table.blocks(), Progress.Unit.THREADS);
    return workspace.progress();
  }
}
