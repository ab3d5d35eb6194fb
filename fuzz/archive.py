# Writes the seed of ArchiveFuzzer. From the project's root:
#   cat merger-otf2/src/test/resources/io/prvfuse/otf2/recorder.py fuzz/archive.py | /usr/bin/python3 - fuzz/archive

ranks = [rank(counters("PAPI_TOT_INS", "PAPI_LD_INS")), rank(counters("PAPI_TOT_INS"))]
backwards = communicator(*reversed(ranks))
deltas = counters("PAPI_BR_INS", mode=MetricMode.ACCUMULATED_LAST, value_type=Type.DOUBLE)
place = define.source_code_location("/src/main.c", 7)
finalize = define.calling_context(region("MPI_Finalize"), None, define.calling_context(region("main"), place, None))
for peer, t in enumerate(ranks):
    t.enter(0, "main").visit(10, 20, "MPI_Init")
    t.visit(300, 400, "MPI_Irecv", lambda out: out.mpi_irecv_request(310, 1))
    t.visit(500, 600, "MPI_Send", lambda out: out.mpi_send(510, peer, backwards, 3, 64))
    t.visit(700, 710, "MPI_Test", lambda out: out.mpi_request_test(705, 1))
    t.visit(800, 900, "MPI_Test", lambda out: out.mpi_irecv(890, peer, backwards, 3, 64, 1))
    t.out.metric(1000, deltas, [2.5])
    t.enter(1000, "parallel").visit(1100, 1200, "barrier").leave(1300, "parallel")
    t.out.buffer_flush(1300, 1350)
    t.visit(1400, 1500, "MPI_Bcast", lambda out: out.mpi_collective_end(1490, CollectiveOp.BCAST, backwards, 0, 8, 8))
    t.out.measurement_on_off(1600, MeasurementMode.OFF)
    t.out.measurement_on_off(1700, MeasurementMode.ON)
    t.out.calling_context_enter(1800, finalize, 2)
    t.out.calling_context_leave(1900, finalize)
ranks[0].worker("OMP thread 1").enter(1000, "parallel").visit(1050, 1200, "barrier").leave(1300, "parallel")
ranks[0].worker("CUDA[0:7]", LocationType.ACCELERATOR_STREAM).visit(20, 30, "kernel")
trace.close()
