package io.prvfuse.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.otf2.Otf2;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** As {@link TraceFuzzer}, for OTF2 archives. */
public final class ArchiveFuzzer {
  private static final Path FOLDER = Path.of("scratch");
  private static final Path SEED = Path.of("..", "archive");
  private static final int BYTES_PER_EDIT = 5;

  /** With more edits, hardly any archive could be opened. */
  private static final int LONGEST_INPUT = 1 + 8 * BYTES_PER_EDIT;

  /** Each seed's files, by their path in its folder. */
  private static List<Map<Path, byte[]>> seeds;

  private static Run partner;

  private ArchiveFuzzer() {}

  /** Reads the seed, makes a merged archive as one more, and reads the partner of all merges. */
  public static void fuzzerInitialize() throws IOException {
    Map<Path, byte[]> plain = filesOf(SEED);
    Map<Path, byte[]> renamed = new TreeMap<>(plain);
    renamed.compute(
        Path.of("traces.def"),
        (name, bytes) ->
            new String(bytes, ISO_8859_1).replace("_LD_INS", "_SR_INS").getBytes(ISO_8859_1));
    partner = read(unpack(FOLDER.resolve("partner"), renamed), false);
    merge(read(SEED, false), Exercise.KEEP_DUPLICATES);
    seeds = List.of(plain, filesOf(FOLDER.resolve("merged")));
  }

  /**
   * The first byte chooses the seed and the options. Each further five are an edit: the file, what
   * to do, the place, and a value.
   */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    int options = input.length == 0 ? 0 : input[0] & 0xff;
    Map<Path, byte[]> files = new TreeMap<>(seeds.get(options & 1));
    List<Path> names = List.copyOf(files.keySet());
    for (int at = 1;
        at + BYTES_PER_EDIT <= Math.min(input.length, LONGEST_INPUT);
        at += BYTES_PER_EDIT) {
      ByteBuffer edit = ByteBuffer.wrap(input, at, BYTES_PER_EDIT);
      files.compute(
          names.get(Math.floorMod(edit.get(), names.size())),
          (name, bytes) -> edited(bytes, edit.get() & 0xf, edit.getChar(), edit.get()));
    }
    try (Run run = read(unpack(FOLDER.resolve("input"), files), (options & 2) == 0)) {
      Exercise.visit(run);
      for (ThreadId thread : run.threads()) {
        BurstColumns.of(run, thread).messages().sendTimes();
      }
      merge(run, options >> 2);
    } catch (PrvfuseException refused) {
      // The right answer to bad input.
    } catch (RuntimeException | Error finding) {
      String place = Integer.toHexString(Arrays.hashCode(finding.getStackTrace()));
      unpack(Path.of("finding-" + place), files);
      throw finding;
    }
  }

  /** Most edits keep the file's length, since otherwise few archives would be read to their end. */
  private static byte[] edited(byte[] bytes, int action, int place, byte value) {
    if (bytes.length == 0) {
      return bytes;
    }
    int at = place % bytes.length;
    byte[] result = bytes.clone();
    switch (action) {
      case 0 -> result = Arrays.copyOf(bytes, at);
      case 1 -> System.arraycopy(bytes, at + 1, result, at, bytes.length - at - 1);
      case 2 -> Arrays.fill(result, at, Math.min(bytes.length, at + Long.BYTES), value);
      case 3, 4, 5, 6 -> result[at]++;
      default -> result[at] = value;
    }
    return result;
  }

  private static void merge(Run run, int options) {
    Path merged = FOLDER.resolve("merged/traces.otf2");
    try (FusedTable fused = Exercise.fusion(options).fuse(Runs.of(List.of(run, partner)))) {
      Exercise.visit(fused);
      Otf2.write(fused, merged);
    }
    try (Run again = read(merged, false)) {
      Exercise.visit(again);
    } catch (PrvfuseException refused) {
      throw new IllegalStateException("the merged archive cannot be read", refused);
    }
  }

  private static Run read(Path archive, boolean allowTruncated) {
    return Otf2.reader()
        .workspace(Exercise.ONE_THREAD)
        .allowTruncated(allowTruncated)
        .read(archive);
  }

  private static Map<Path, byte[]> filesOf(Path folder) throws IOException {
    Map<Path, byte[]> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file), Files.readAllBytes(file));
      }
    }
    return files;
  }

  private static Path unpack(Path folder, Map<Path, byte[]> files) throws IOException {
    Files.createDirectories(folder.resolve("traces"));
    for (Map.Entry<Path, byte[]> file : files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }
}
