package io.prvfuse.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.ThreadId;
import io.prvfuse.testkit.Traces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The scanner only skims a record that looks like an earlier one, and must miss nothing by that.
 */
class RepeatedRecordsTest {
  private static final String LABELS =
      """
      EVENT_TYPE
      0 70000001 Caller
      VALUES
      1 first
      11 second
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        ":50000001:3:42000050:15:44000001:123456789:70000001:1:80000001:11",
        ":50000001:3:70000001:1:42000050:15:7:8",
        ":4200:123:42000050:5:50000001:3"
      })
  void aChangeOfAnyByteIsReadAsIfTheRecordWereNew(String pairs) {
    String record = "2:1:1:1:1:333" + pairs;
    String earlier = "2:1:1:1:1:1" + pairs + "\n";
    for (int at = 1; at < record.length(); at++) {
      for (String other : List.of("", "1", "11", ":", "-", "x")) {
        String changed = record.substring(0, at) + other + record.substring(at + 1);

        assertThat(lastBurst(earlier + earlier, changed))
            .as(changed)
            .isEqualTo(lastBurst("#\n#\n", changed));
      }
    }
  }

  /** The burst that the record ends, or the error. */
  private String lastBurst(String twoLines, String record) {
    String text =
        "#Paraver (01/01/2026 at 10:00):1_ns:1(1):1:1(1:1)\n"
            + twoLines
            + "2:01:1:1:1:0:50000003:31\n2:01:1:1:1:2:50000003:0\n"
            + record
            + "\n2:01:1:1:1:99999:50000003:32\n";
    try (Run run = Paraver.read(Traces.write(folder, "t", text, LABELS))) {
      BurstTable bursts = run.bursts(new ThreadId(1, 1, 1));
      int last = bursts.size() - 1;
      List<Object> seen = new ArrayList<>(List.of(bursts.endNs(last)));
      seen.add(bursts.site(last, Side.NEXT));
      for (int counter = 0; counter < run.counters().size(); counter++) {
        long count = bursts.pieces().count(counter, bursts.pieces().size() - 1);
        if (count != BurstTable.MISSING) {
          seen.add(run.counters().get(counter).name() + "=" + count);
        }
      }
      return seen.toString();
    } catch (PrvfuseException e) {
      return e.getMessage();
    }
  }
}
