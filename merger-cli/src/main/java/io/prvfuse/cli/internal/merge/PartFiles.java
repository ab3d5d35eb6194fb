package io.prvfuse.cli.internal.merge;

import io.prvfuse.analysis.plan.JobArray;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Runs;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.SafeText;
import io.prvfuse.cli.internal.option.BurstRowOptions;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.heuristics.Fusion;
import io.prvfuse.heuristics.SplitMerge;
import io.prvfuse.tables.TableFormat;
import io.prvfuse.tables.Tables;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of a job array leave for the join. A part's rows lie in one file, and its pairs in
 * another, between a stamp of the row options and a checksum of the first file.
 */
public final class PartFiles {
  private static final int FAULTS_LISTED = 10;

  private final SplitMerge merge;
  private final int parts;
  private final Path folder;
  private final @Nullable Path table;
  private final BurstRowOptions rows;
  private final String stamp;

  PartFiles(
      Fusion fusion,
      Runs runs,
      int parts,
      Path folder,
      @Nullable Path table,
      BurstRowOptions rows) {
    merge = fusion.split(runs, parts);
    this.parts = parts;
    this.folder = folder;
    this.table = table;
    this.rows = rows;
    stamp = table == null ? "" : TableFormat.ofFile(table) + " " + rows.describe();
  }

  /** Merges one part. */
  public void write(int part, Terminal terminal) {
    Path pairs = file(part, "pairs");
    try (Outputs outputs = Outputs.replacingExisting()) {
      DataOutputStream out = new DataOutputStream(new BufferedOutputStream(outputs.open(pairs)));
      out.writeUTF(stamp);
      try (FusedTable fused = merge.fusePart(part, out)) {
        if (table != null) {
          writeRows(fused, part, rowFile(part, "", table));
          out.writeLong(checksum(rowFile(part, "", table)));
        }
      }
      out.close();
      outputs.commit();
    } catch (IOException e) {
      throw IoFaults.writing(pairs, e);
    }
    terminal.println("Part " + part + " of " + parts + " is done.");
  }

  /** The whole merge, not yet visited, or an error that names the parts to run again. */
  public FusedTable join() {
    List<String> failed = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    for (int part = 1; part <= parts; part++) {
      Optional<String> fault = read(part);
      if (fault.isPresent()) {
        failed.add(String.valueOf(part));
        faults.add(fault.get());
      }
    }
    if (!failed.isEmpty()) {
      throw new PrvfuseException(
          failed.size()
              + " of "
              + parts
              + " parts cannot be joined:\n"
              + String.join("\n", faults.subList(0, Math.min(FAULTS_LISTED, faults.size()))),
          "Mend the cause, and run: bash "
              + SafeText.forShell(folder.resolve(JobArray.SUBMIT).toString())
              + " --only "
              + String.join(",", failed));
    }
    return merge.prepareJoin();
  }

  /** Whether the parts write the table's rows. */
  public boolean holdRows() {
    return table != null;
  }

  /** Joins the parts' rows into the table, if they wrote any. */
  public void joinTable(FusedTable fused, Outputs outputs) {
    if (table == null) {
      return;
    }
    List<Path> files = new ArrayList<>();
    for (int part = 1; part <= parts; part++) {
      // The part's own rows stay as they are, so that the join can be run again.
      boolean changed = merge.joinChanged(part);
      Path file = rowFile(part, changed ? "joined." : "", table);
      if (changed) {
        writeRows(fused, part, file);
      }
      files.add(file);
    }
    Tables.join(files, table, outputs);
  }

  /** Reads a part, or says what is wrong with it. */
  private Optional<String> read(int part) {
    Path pairs = file(part, "pairs");
    if (!Files.exists(pairs)) {
      return Optional.of(
          "part " + part + " did not finish; see " + folder.resolve("part-" + part + ".log") + ".");
    }
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(pairs)))) {
      if (!in.readUTF().equals(stamp)) {
        return Optional.of("part " + part + " was made with other options, or is damaged.");
      }
      merge.readPart(part, in);
      return table == null || in.readLong() == checksum(rowFile(part, "", table))
          ? Optional.empty()
          : Optional.of("the rows of part " + part + " are damaged.");
    } catch (EOFException | UTFDataFormatException e) {
      return Optional.of("part " + part + " is damaged.");
    } catch (IOException e) {
      return Optional.of("part " + part + " cannot be read: " + IoFaults.reason(e) + ".");
    } catch (PrvfuseException e) {
      if (!e.settings().isEmpty()) {
        // The temporary folder is full, which is no fault of the part.
        throw e;
      }
      return String.valueOf(e.getMessage()).lines().findFirst();
    }
  }

  /** A file's size and its CRC-32C, in one number. */
  private static long checksum(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return size << Integer.SIZE | in.getChecksum().getValue();
    }
  }

  private void writeRows(FusedTable fused, int part, Path file) {
    try (Outputs outputs = Outputs.replacingExisting()) {
      Tables.write(
          rows.rowsOf(fused).ranks(merge.ranks(part)).table(), file, outputs, fused.workspace());
      outputs.commit();
    }
  }

  private Path rowFile(int part, String kind, Path whole) {
    return file(part, kind + TableFormat.ofFile(whole).name().toLowerCase(Locale.ROOT));
  }

  private Path file(int part, String ending) {
    return folder.resolve("parts").resolve(part + "." + ending);
  }
}
