package io.prvfuse.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Run;
import io.prvfuse.api.Side;
import io.prvfuse.api.Site;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.BurstColumns;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the events of an archive mean. Unless a script says otherwise, a count is 10 per ns. */
class MeaningTest {
  @TempDir Path folder;

  private Run read(String script) {
    return Otf2.read(Oracle.record(folder, script));
  }

  private static BurstTable mainThread(Run run, int task) {
    return run.bursts(new ThreadId(1, task, 1));
  }

  @Test
  void functionsAroundACallAreItsCallersAndThoseInsideABurstItsPieces() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS")).enter(0, "main").visit(10, 20, "MPI_Init")
            t.enter(25, "step").visit(30, 40, "solve")
            t.visit(50, 60, "MPI_Allreduce", lambda out: t.visit(52, 54, "my_sum"))
            t.leave(65, "step").visit(70, 80, "MPI_Finalize").leave(90, "main")
            """);
    BurstTable bursts = mainThread(run, 1);

    assertThat(Rows.of(run, 1, 1))
        .containsExactly("head 20-50 useful 30 counts 300", "head 60-70 useful 10 counts 100");
    assertThat(bursts.site(0, Side.NEXT))
        .isEqualTo(new Site("MPI_Allreduce", "step", "step < main", true));
    assertThat(bursts.region(1)).isEqualTo(1);
    Pieces pieces = bursts.pieces();
    assertThat(IntStream.range(0, 4).mapToObj(i -> tuple(pieces.function(i), pieces.count(0, i))))
        .containsExactly(
            tuple("main", 50L), tuple("step", 50L), tuple("solve", 100L), tuple("step", 100L));
    assertThat(run.node(bursts.thread())).isEqualTo("node7");
  }

  @Test
  void partnerIsARankOfTheWorldWhateverTheCommunicator() {
    Run run =
        read(
            """
            a, b, c = rank(), rank(), rank()
            backwards = communicator(c, a)
            between = inter_communicator(group(a), group(c, b))
            for t in a, b, c:
                t.visit(0, 10, "MPI_Init")
            a.visit(20, 30, "MPI_Send", lambda out: out.mpi_send(21, 0, backwards, 5, 64))
            a.visit(40, 50, "MPI_Send", lambda out: out.mpi_send(41, 1, between, 6, 8))
            b.visit(20, 60, "MPI_Recv", lambda out: out.mpi_recv(59, 0, between, 6, 8))
            c.visit(12, 14, "MPI_Irecv", lambda out: out.mpi_irecv_request(13, 77))
            c.visit(16, 35, "MPI_Wait", lambda out: out.mpi_irecv(34, 1, backwards, 5, 64, 77))
            c.visit(40, 50, "MPI_Bcast",
                    lambda out: out.mpi_collective_end(49, CollectiveOp.BCAST, backwards, 0, 3, 4))
            """);

    assertThat(traffic(run, 1)).containsExactly("task 3, 64 bytes", "task 2, 8 bytes");
    assertThat(traffic(run, 2)).containsExactly("task 1, 8 bytes");
    assertThat(traffic(run, 3))
        .containsExactly("task 1, 64 bytes", "task 1, 64 bytes", "task 0, 7 bytes");
    assertThat(((BurstColumns) mainThread(run, 3)).messages().sendTimes()).containsExactly(21);
  }

  private static Stream<String> traffic(Run run, int task) {
    BurstTable bursts = mainThread(run, task);
    return IntStream.range(0, bursts.size())
        .mapToObj(
            i ->
                "task "
                    + bursts.partner(i, Side.NEXT)
                    + ", "
                    + bursts.bytes(i, Side.NEXT)
                    + " bytes");
  }

  @Test
  void testOrProbeThatCompletesNothingBeginsTheTail() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS")).visit(0, 10, "MPI_Init")
            t.visit(30, 35, "MPI_Test", lambda out: out.mpi_request_test(31, 1))
            t.visit(37, 45, "MPI_Testall")
            t.visit(48, 50, "MPI_Test", lambda out: out.mpi_isend_complete(49, 1))
            t.visit(60, 62, "MPI_Iprobe").visit(63, 70, "MPI_Recv").visit(75, 80, "MPI_Wait")
            """);

    assertThat(Rows.of(run, 1, 1))
        .containsExactly(
            "head 10-30 useful 20 counts 200",
            "tail 30-48 useful 5 counts 50",
            "head 50-60 useful 10 counts 100",
            "tail 60-63 useful 1 counts 10",
            "head 70-75 useful 5 counts 50");
  }

  @Test
  void waitingInABarrierIsNoComputeTimeButATaskThereIs() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS")).visit(0, 10, "MPI_Init")
            t.enter(20, "parallel").enter(30, "barrier").visit(40, 45, "task").leave(60, "barrier")
            t.leave(62, "parallel").visit(70, 80, "MPI_Finalize")
            t.worker("OMP thread 10").visit(21, 23, "parallel")
            w = t.worker("OMP thread 9").enter(22, "parallel").visit(50, 60, "barrier")
            w.leave(61, "parallel").visit(100, 110, "parallel")
            t.worker("CUDA[0:7]", LocationType.ACCELERATOR_STREAM).visit(20, 30, "kernel")
            """);

    assertThat(run.threads()).hasSize(3);
    assertThat(Rows.of(run, 1, 1)).containsExactly("head 10-70 useful 35 counts 350");
    assertThat(Rows.of(run, 1, 2))
        .containsExactly(
            "head 22-50 useful 28 counts 280",
            "head 60-61 useful 1 counts 10",
            "head 100-110 useful 10 counts 100");
    assertThat(Rows.of(run, 1, 3)).containsExactly("head 21-23 useful 2 counts 20");
  }

  @Test
  void everyModeOfCounterGivesTheSameCounts() {
    Run run =
        read(
            """
            totals, last, following = [5, 10, 110, 117, 317, 320], [5, 5, 100, 7, 200, 3], [5, 100, 7, 200, 3, 0]
            sets = [(counters("start"), totals),
                    (counters("point", mode=MetricMode.ACCUMULATED_POINT), totals),
                    (counters("last", mode=MetricMode.ACCUMULATED_LAST), last),
                    (counters("next", mode=MetricMode.ABSOLUTE_NEXT), following),
                    (counters("relative", mode=MetricMode.RELATIVE_POINT), last),
                    (counters("double", value_type=Type.DOUBLE), totals),
                    (counters("perf", kind=MetricType.OTHER), totals),
                    (counters("memory", kind=MetricType.OTHER, mode=MetricMode.ABSOLUTE_POINT), totals),
                    (counters("ru_utime", kind=MetricType.RUSAGE), totals)]
            t = rank()
            for moment in range(6):
                for metrics, values in sets:
                    t.out.metric(10 * moment, metrics, [values[moment]])
                (t.leave if moment % 2 else t.enter)(10 * moment, "MPI_Barrier")
            """);

    assertThat(run.counters())
        .extracting(Counter::name)
        .containsExactly("start", "point", "last", "next", "relative", "double", "perf");
    assertThat(Rows.of(run, 1, 1))
        .containsExactly(
            "head 10-20 useful 10 counts" + " 100".repeat(7),
            "head 30-40 useful 10 counts" + " 200".repeat(7));
  }

  @Test
  void countIsMissingWhereTheReadsDoNotBoundTheBurst() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS", occurrence=MetricOccurrence.SYNCHRONOUS))
            t.visit(0, 10, "MPI_Init").enter(12, "unread", False).leave(14, "unread", False)
            t.enter(20, "MPI_Barrier").leave(30, "MPI_Barrier", False).visit(40, 50, "MPI_Barrier")
            t.enter(60, "MPI_Barrier", [7]).leave(70, "MPI_Barrier")
            t.out.measurement_on_off(72, MeasurementMode.OFF)
            t.out.measurement_on_off(78, MeasurementMode.ON)
            t.visit(80, 90, "MPI_Barrier").visit(100, 110, "MPI_Finalize")
            """);

    assertThat(Rows.of(run, 1, 1))
        .extracting(row -> row.substring(row.indexOf("counts")))
        .containsExactly("counts 100", "counts ?", "counts ?", "counts ?", "counts 100");
  }

  @Test
  void coarseClockLosesNoCountAndGivesNoneOfACallsToABurst() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS")).enter(0, "MPI_Init", [1]).leave(10, "MPI_Init", [100])
            t.enter(10, "f", [103]).leave(20, "f", [150])
            t.enter(20, "MPI_Barrier", [154]).leave(20, "MPI_Barrier", [900])
            t.enter(30, "MPI_Finalize", [907]).leave(40, "MPI_Finalize", [999])
            """);

    assertThat(Rows.of(run, 1, 1))
        .containsExactly("head 10-20 useful 10 counts 54", "head 20-30 useful 10 counts 7");
  }

  @Test
  void flushOfTheTracersBufferIsNoComputeTime() {
    Run run =
        read(
            """
            t = rank().visit(0, 10, "MPI_Init", lambda out: out.buffer_flush(10, 14)).enter(20, "f")
            t.out.buffer_flush(20, 50)
            t.leave(60, "f").visit(70, 80, "MPI_Finalize")
            """);

    assertThat(Rows.of(run, 1, 1)).containsExactly("head 10-70 useful 26 counts");
    assertThat(mainThread(run, 1).pieces().function(1)).isEqualTo("f");
  }

  @Test
  void timeWithTracingOffIsNoComputeTime() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS")).visit(0, 10, "MPI_Init")
            t.out.measurement_on_off(20, MeasurementMode.OFF)
            t.out.measurement_on_off(920, MeasurementMode.ON)
            t.visit(950, 960, "MPI_Barrier").visit(990, 999, "MPI_Finalize")
            """);

    assertThat(Rows.of(run, 1, 1))
        .containsExactly("head 10-950 useful 40 counts ?", "head 960-990 useful 30 counts 300");
  }

  @Test
  void unwoundStackGivesCallersWithTheirLines() {
    Run run =
        read(
            """
            t = rank(counters("PAPI_TOT_INS"))
            for begin, name, line in (0, "MPI_Init", 7), (30, "MPI_Finalize", 42):
                place = define.source_code_location("/src/solver.c", line)
                main = define.calling_context(region("main"), place, None)
                call = define.calling_context(region(name), None, main)
                t.read(begin, None)
                t.out.calling_context_enter(begin, call, 2)
                t.read(begin + 10, None)
                t.out.calling_context_leave(begin + 10, call)
            """);

    assertThat(Rows.of(run, 1, 1)).containsExactly("head 10-30 useful 20 counts 200");
    assertThat(mainThread(run, 1).site(0, Side.NEXT).caller()).isEqualTo("main (solver.c:42)");
  }
}
