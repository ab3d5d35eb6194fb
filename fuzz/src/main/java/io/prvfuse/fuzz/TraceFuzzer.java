package io.prvfuse.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Runs;
import io.prvfuse.paraver.Paraver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a trace, visits its bursts and merges it. Any fault but a PrvfuseException is a bug. */
public final class TraceFuzzer {
  private static final Path FOLDER = Path.of("scratch");
  private static final List<String> ENDINGS = List.of(".prv", ".pcf", ".row");
  private static final String SEPARATOR = "====\n";

  private static List<String> seeds;
  private static Run partner;

  private TraceFuzzer() {}

  /** Reads the seeds, makes a merged trace as one more, and reads the partner of all merges. */
  public static void fuzzerInitialize() throws IOException {
    Files.createDirectories(FOLDER);
    String mpi = Files.readString(Path.of("corpus", "mpi.txt"), ISO_8859_1);
    partner = read(unpack("partner", mpi.replace("42000053", "42000054")), false);
    try (Run run = read(unpack("input", mpi), false)) {
      merge(run, Exercise.KEEP_DUPLICATES);
    }
    List<String> merged = new ArrayList<>();
    for (String ending : ENDINGS) {
      merged.add(Files.readString(FOLDER.resolve("merged" + ending), ISO_8859_1));
    }
    String threads = Files.readString(Path.of("corpus", "threads.txt"), ISO_8859_1);
    String tools = Files.readString(Path.of("corpus", "tools.txt"), ISO_8859_1);
    seeds = List.of(mpi, threads, tools, String.join(SEPARATOR, merged));
  }

  /** Takes the files themselves if the input starts as a trace does, else {@link Edits}. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    boolean isText = input.length == 0 || input[0] == '#';
    String files = isText ? new String(input, ISO_8859_1) : Edits.apply(input, seeds);
    // The length chooses the options, so that an input stays plain text.
    int options = input.length;
    try (Run run = read(unpack("input", files), options % 2 == 0)) {
      Exercise.visit(run);
      merge(run, options / 2);
    } catch (PrvfuseException refused) {
      // The right answer to bad input.
    } catch (RuntimeException | Error finding) {
      String place = Integer.toHexString(Arrays.hashCode(finding.getStackTrace()));
      Files.writeString(Path.of("finding-" + place + ".txt"), files, ISO_8859_1);
      throw finding;
    }
  }

  private static void merge(Run run, int options) {
    Path merged = FOLDER.resolve("merged.prv");
    try (FusedTable fused = Exercise.fusion(options).fuse(Runs.of(List.of(run, partner)));
        Outputs outputs = Outputs.replacingExisting()) {
      Exercise.visit(fused);
      Paraver.write(fused, merged, outputs);
      outputs.commit();
    }
    // The merge of a trace that was cut off rightly looks cut off too.
    try (Run again = read(merged, true)) {
      Exercise.visit(again);
    } catch (PrvfuseException refused) {
      throw new IllegalStateException("the merged trace cannot be read", refused);
    }
  }

  private static Run read(Path prv, boolean allowTruncated) {
    return Paraver.reader().workspace(Exercise.ONE_THREAD).allowTruncated(allowTruncated).read(prv);
  }

  private static Path unpack(String name, String input) throws IOException {
    String[] files = input.split(SEPARATOR, ENDINGS.size());
    for (int i = 0; i < ENDINGS.size(); i++) {
      Path file = FOLDER.resolve(name + ENDINGS.get(i));
      if (i < files.length) {
        Files.writeString(file, files[i], ISO_8859_1);
      } else {
        Files.deleteIfExists(file);
      }
    }
    return FOLDER.resolve(name + ".prv");
  }
}
