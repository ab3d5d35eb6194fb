package example;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Runs;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.tables.BurstRows;
import io.prvfuse.tables.Tables;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Merges the traces that it is given into merged.prv and merged.csv. */
public final class MergeTraces {
  private MergeTraces() {}

  public static void main(String[] args) {
    try (Runs runs = Paraver.readAll(Stream.of(args).map(Path::of).toList());
        FusedTable fused = Fusion.withDefaults().fuse(runs)) {
      Paraver.write(fused, Path.of("merged.prv"));
      Tables.write(BurstRows.of(fused).table(), Path.of("merged.csv"));
    }
  }
}
