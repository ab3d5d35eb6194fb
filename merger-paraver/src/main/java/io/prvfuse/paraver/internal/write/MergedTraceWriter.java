package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.paraver.internal.format.Manifest;
import io.prvfuse.paraver.internal.format.TraceFiles;

/** Writes a merged trace: each thread's added events are packed first, then woven into the base. */
public final class MergedTraceWriter {
  private final FusedTable fused;
  private final MergedTypes types;

  public MergedTraceWriter(FusedTable fused) {
    this.fused = fused;
    types = new MergedTypes(fused);
    if (fused.threads().size() != types.base.threads().size()) {
      throw new PrvfuseException(
              "a merge of some of the ranks cannot be written as a trace.",
              "Write a table, or merge all ranks.")
          .mendedBy(Setting.RANKS);
    }
  }

  public void write(TraceFiles files, Outputs outputs) {
    Workspace workspace = fused.workspace();
    try (BlockStore store = new BlockStore(workspace.temporaryFolder())) {
      AddedEvents added = AddedEvents.of(fused, types, store);
      int compressors = files.name().endsWith(".gz") ? workspace.threads() : 0;
      try (OutputPipe out =
          new OutputPipe(outputs.open(files.prv()), compressors, workspace.threads() > 1)) {
        new BaseWeaver(types.base, Manifest.format(types.provenance), added, out).copy();
        out.finish();
      }
    }
    outputs.write(files.pcf(), MergedLabels.pcf(types));
    outputs.write(files.row(), MergedLabels.row(types.base));
  }
}
