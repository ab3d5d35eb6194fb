package io.prvfuse.tables;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Table;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.Workspace;
import io.prvfuse.api.internal.Gzip;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.tables.internal.cells.KeptTable;
import io.prvfuse.tables.internal.cells.ThreadTable;
import io.prvfuse.tables.internal.format.AlignedLayout;
import io.prvfuse.tables.internal.format.AlignedWriter;
import io.prvfuse.tables.internal.format.ParquetWriter;
import io.prvfuse.tables.internal.format.RecordWriter;
import io.prvfuse.tables.internal.format.RowSyntax;
import io.prvfuse.tables.internal.format.TableJoin;
import io.prvfuse.tables.internal.rows.PairTable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Writes tables of any size in bounded memory.
 *
 * <pre>{@code
 * Tables.write(BurstRows.of(fused).table(), Path.of("bursts.parquet"));
 * }</pre>
 */
public final class Tables {
  private Tables() {}

  /**
   * Writes a file in the format that its name asks for, replacing any file of that name. It appears
   * whole or not at all.
   */
  public static void write(Table table, Path file) {
    try (Outputs outputs = Outputs.replacingExisting()) {
      write(table, file, outputs, Workspace.defaults());
      outputs.commit();
    }
  }

  /** Writes one of several outputs, in the format that its name asks for. */
  public static void write(Table table, Path file, Outputs outputs, Workspace workspace) {
    write(table, TableFormat.ofFile(file), file, outputs, workspace);
  }

  /**
   * Writes one of several outputs. A name that ends in {@code .gz} is compressed; Parquet always
   * is, inside.
   */
  public static void write(
      Table table, TableFormat format, Path file, Outputs outputs, Workspace workspace) {
    try {
      write(table, format, outputs.open(file), format.isGzip(file), workspace);
    } catch (UncheckedIOException e) {
      throw IoFaults.writing(file, Objects.requireNonNull(e.getCause()));
    }
  }

  /**
   * Writes to a stream, which is flushed and left open. Text is UTF-8.
   *
   * @throws UncheckedIOException if the stream fails
   */
  public static void write(Table table, TableFormat format, OutputStream out, Workspace workspace) {
    write(table, format, out, false, workspace);
  }

  /**
   * Makes the rows of a burst or pair table during a visit to its run, and keeps them packed until
   * the visit is closed. The supplier gives the same table, which is then quick to write.
   */
  public static Supplier<Table> gather(Table table, Visit visit) {
    return table instanceof ThreadTable rows && rows.run().equals(visit.run())
        ? visit.join(new KeptTable(rows))
        : () -> table;
  }

  /** Whether {@link #join} can write a file of this name: plain CSV, or Parquet. */
  public static boolean canJoin(Path file) {
    TableFormat format = TableFormat.ofFile(file);
    return !format.isGzip(file) && (format == TableFormat.CSV || format == TableFormat.PARQUET);
  }

  /**
   * Joins tables that this class wrote, in order and without decoding their rows. They must have
   * the same columns, and the format of the file.
   *
   * @throws IllegalArgumentException if there is no part, or {@link #canJoin} refuses the file
   */
  public static void join(List<Path> parts, Path file, Outputs outputs) {
    if (parts.isEmpty() || !canJoin(file)) {
      throw new IllegalArgumentException("a join needs one part or more, in plain CSV or Parquet");
    }
    try {
      OutputStream out = outputs.open(file);
      if (TableFormat.ofFile(file) == TableFormat.PARQUET) {
        TableJoin.parquet(parts, out);
      } else {
        TableJoin.csv(parts, out);
      }
      out.flush();
    } catch (IOException e) {
      throw IoFaults.writing(file, e);
    }
  }

  /**
   * Every pair of a merge with its stage and score, and the bursts of both sides that have none.
   */
  public static Table pairs(FusedTable fused) {
    return pairs(fused, TimeWindow.ALL);
  }

  /**
   * The same for the base's bursts that begin in a span. The other runs' leftovers have no time in
   * the base, so only {@link TimeWindow#ALL} has them.
   */
  public static Table pairs(FusedTable fused, TimeWindow window) {
    return new PairTable(fused, window);
  }

  private static void write(
      Table table, TableFormat format, OutputStream out, boolean gzip, Workspace workspace) {
    try {
      switch (format) {
        case CSV, JSON -> {
          RowSyntax syntax =
              format == TableFormat.CSV ? RowSyntax.csv(table) : RowSyntax.json(table);
          new RecordWriter(syntax, out, gzip).write(table, workspace);
        }
        case TABLE, MARKDOWN, LATEX, PARQUET -> {
          try (OutputStream target = gzip ? Gzip.onto(out) : Gzip.leftOpen(out)) {
            if (format == TableFormat.PARQUET) {
              ParquetWriter.write(table, target, workspace);
            } else {
              AlignedWriter.write(table, AlignedLayout.of(format), target);
            }
          }
        }
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
