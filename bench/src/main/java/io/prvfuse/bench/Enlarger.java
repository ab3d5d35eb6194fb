package io.prvfuse.bench;

import io.prvfuse.paraver.Paraver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPInputStream;

/**
 * Makes a large trace from a small one: the run again and again, on several copies of its ranks.
 */
final class Enlarger {
  private final List<long[]> records = new ArrayList<>();
  private final Path labels;
  private int ranks;
  private long periodNs;

  /** Loads a gzipped trace with one application and one thread a rank. */
  Enlarger(Path source) throws IOException {
    labels = Paraver.files(source).get(1);
    try (BufferedReader in =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(source)), StandardCharsets.ISO_8859_1))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.matches("[123]:.*")) {
          add(Arrays.stream(line.split(":", -1)).mapToLong(Long::parseLong).toArray());
        }
      }
    }
  }

  void write(Path target, int repeats, int copies) throws IOException {
    Files.copy(labels, Paraver.files(target).get(1), StandardCopyOption.REPLACE_EXISTING);
    Path partial = Path.of(target + ".part");
    int tasks = ranks * copies;
    try (Writer out = Files.newBufferedWriter(partial, StandardCharsets.ISO_8859_1)) {
      out.write(
          "#Paraver (01/01/2026 at 00:00):"
              + periodNs * repeats
              + "_ns:1("
              + tasks
              + "):1:"
              + tasks);
      out.write("(" + String.join(",", Collections.nCopies(tasks, "1:1")) + "),0\n");
      StringBuilder text = new StringBuilder();
      for (int repeat = 0; repeat < repeats; repeat++) {
        for (long[] record : records) {
          text.setLength(0);
          for (int copy = 0; copy < copies; copy++) {
            append(text, record, repeat * periodNs, copy * ranks);
          }
          out.append(text);
        }
      }
    }
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void add(long[] record) {
    records.add(record);
    ranks = Math.max(ranks, (int) record[3]);
    for (int field = 0; field < record.length; field++) {
      periodNs = isTime(record, field) ? Math.max(periodNs, record[field] + 1) : periodNs;
    }
  }

  private static void append(StringBuilder text, long[] record, long shiftNs, int shiftTasks) {
    text.append(record[0]);
    for (int field = 1; field < record.length; field++) {
      long value = record[field] + (isTime(record, field) ? shiftNs : 0);
      boolean receiver = record[0] == 3 && (field == 7 || field == 9);
      // Each task gets a cpu of its own number.
      if (field == 1 || field == 3 || receiver) {
        value = record[receiver ? 9 : 3] + shiftTasks;
      }
      text.append(':').append(value);
    }
    text.append('\n');
  }

  private static boolean isTime(long[] record, int field) {
    return field == 5
        || (field == 6 && record[0] != 2)
        || (record[0] == 3 && (field == 11 || field == 12));
  }
}
