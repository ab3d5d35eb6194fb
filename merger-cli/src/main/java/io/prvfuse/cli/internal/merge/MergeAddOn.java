package io.prvfuse.cli.internal.merge;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Visit;
import io.prvfuse.cli.internal.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * An extra of {@code merge}, usually a picocli mixin that does nothing unless its option is given.
 * The methods are called in this order.
 */
public interface MergeAddOn {
  /** The files besides traces that it reads, which no output may replace. */
  default List<Path> inputs() {
    return List.of();
  }

  /** The name of an option that was given and needs {@code --table}, because it adds columns. */
  default Optional<String> optionNeedingTable() {
    return Optional.empty();
  }

  /** Whether it was asked for a file, so that the merge has an output even with no other. */
  default boolean writesFiles() {
    return false;
  }

  /** Checks its options and reserves its files, before any trace is read. */
  default void reserve(Outputs outputs) {}

  /** More columns. Called only if a table is written, and before the merge is matched. */
  default List<BurstExtras> columns(FusedTable fused, Terminal terminal) {
    return List.of();
  }

  /** Joins the visit that matches the merge, so it must not ask for bursts or the summary yet. */
  default void join(Visit visit, Outputs outputs) {}

  /** Prints what the user must know. It reaches the JSON summary too. */
  default void warn(FusedTable fused, Terminal terminal) {}

  /**
   * Writes its files, which are committed with all others.
   *
   * @return the files or folders to name in the summary
   */
  default List<Path> write(Outputs outputs) {
    return List.of();
  }
}
