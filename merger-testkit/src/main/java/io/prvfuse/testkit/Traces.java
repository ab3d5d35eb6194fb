package io.prvfuse.testkit;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.ThreadId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Traces typed out in a test, and what is read from them as text. */
public final class Traces {
  public static final String HEADER = "#Paraver (01/01/2026 at 00:00):100_ns:1(1):1:1(1:1)\n";
  public static final String LABELS = "EVENT_TYPE\n7 42000050 PAPI_TOT_INS [Instr completed]\n";

  /** Two bursts, 10-30 and 40-70, with 640 and 900 instructions. */
  public static final String TWO_BURSTS =
      """
      2:1:1:1:1:5:50000003:31
      1:1:1:1:1:10:30:1
      2:1:1:1:1:10:50000003:0:42000050:7
      2:1:1:1:1:30:50000002:8:42000050:640
      1:1:1:1:1:40:70:1
      2:1:1:1:1:40:50000002:0:42000050:7
      2:1:1:1:1:70:50000003:32:42000050:900
      2:1:1:1:1:100:50000003:0:42000050:7
      """;

  private Traces() {}

  public static Path write(Path folder, String name, String prv, String pcf) {
    write(folder.resolve(name + ".pcf"), pcf.getBytes(StandardCharsets.UTF_8));
    return write(folder.resolve(name + ".prv"), prv.getBytes(StandardCharsets.UTF_8));
  }

  public static Path write(Path file, byte[] bytes) {
    try {
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] gzip(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Each head as {@code begin-end count count…}, with {@code -} for a missing count. */
  public static List<String> bursts(Run run) {
    List<String> rows = new ArrayList<>();
    for (ThreadId thread : run.threads()) {
      BurstTable table = run.bursts(thread);
      for (int burst = 0; burst < table.size(); burst++) {
        StringBuilder row = new StringBuilder(table.beginNs(burst) + "-" + table.headEndNs(burst));
        for (int counter = 0; counter < run.counters().size(); counter++) {
          long count = table.count(counter, burst, Part.HEAD);
          row.append(' ').append(count == BurstTable.MISSING ? "-" : count);
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
