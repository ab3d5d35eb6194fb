package io.prvfuse.api.internal.bursts;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Part;
import io.prvfuse.api.Side;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.ThreadKeys;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What a format may count on, with no trace file involved. */
class BurstCutterTest {
  private final Sites sites = new Sites();
  private final BurstCutter cutter =
      new BurstCutter(
          sites,
          List.of(new Counter("PAPI_TOT_INS", "")),
          Optional.empty(),
          BurstCutter.IMPOSSIBLE_COUNT);
  private final ThreadEvents events = cutter.newThread(new ThreadId(1, 1, 1), 0);

  @Test
  void columnsGrowForThreadOfUnknownLength() {
    Messages messages = new Messages();
    for (int call = 0; call <= 100; call++) {
      read(100L * call, call);
      events.running(100L * call + 10, 100L * call + 100);
      call(100L * call, 100L * call + 10);
      messages.send(100L * call, ThreadKeys.of(1, 2, 1), 8L * call, 0);
    }
    events.messages(() -> messages);

    BurstColumns bursts = cutter.cut(events);

    assertThat(bursts.size()).isEqualTo(100);
    for (int burst = 0; burst < 100; burst++) {
      assertThat(bursts.usefulNs(burst, Part.HEAD)).isEqualTo(90);
      assertThat(bursts.count(0, burst, Part.HEAD)).isEqualTo(burst + 1);
      assertThat(bursts.bytes(burst, Side.PREVIOUS)).isEqualTo(8L * burst);
      assertThat(bursts.partner(burst, Side.NEXT)).isEqualTo(2);
    }
  }

  @Test
  void readsCutPiecesAndTheFirstFailedPollBeginsTheTail() {
    call(0, 10);
    read(20, 1);
    events.enterFunction(20, sites.function("solve"));
    read(30, 2);
    events.leaveFunction(30);
    events.failedPoll(30, 0);
    events.failedPoll(35, 0);
    read(40, 4);
    call(40, 50);

    BurstColumns bursts = cutter.cut(events);

    assertThat(bursts.pieces.size()).isEqualTo(3);
    assertThat(bursts.pieces.function(1)).isEqualTo("solve");
    assertThat(bursts.pieces.function(2)).isEmpty();
    assertThat(bursts.headEndNs(0)).isEqualTo(30);
    assertThat(bursts.count(0, 0, Part.HEAD)).isEqualTo(3);
    assertThat(bursts.count(0, 0, Part.TAIL)).isEqualTo(4);
  }

  @Test
  void threadWithoutCallsHasItsRunningStatesAsBursts() {
    events.running(0, 10);
    events.running(30, 40);
    events.untraced(35, 38);
    read(10, 7);
    read(40, 9);

    BurstColumns bursts = cutter.cut(events);

    assertThat(bursts.size()).isEqualTo(2);
    assertThat(bursts.count(0, 0, Part.HEAD)).isEqualTo(7);
    assertThat(bursts.count(0, 1, Part.HEAD)).isEqualTo(BurstTable.MISSING);
  }

  private void call(long enterNs, long leaveNs) {
    events.enterCall(enterNs, sites.call("MPI_Send", List.of(), false), CallKind.COMMUNICATES);
    events.leaveCall(leaveNs);
  }

  private void read(long timeNs, long count) {
    events.read(timeNs, new int[] {0}, new long[] {count}, 0);
  }
}
