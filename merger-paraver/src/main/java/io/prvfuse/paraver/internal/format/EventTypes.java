package io.prvfuse.paraver.internal.format;

import io.prvfuse.api.Provenance;
import io.prvfuse.api.internal.merged.Manifest;
import java.util.HashMap;
import java.util.Map;

/** The event numbers of Extrae, and our own. */
public final class EventTypes {
  public static final long APPLICATION = 40000001;
  public static final long TRACING_ENABLED = 40000012;
  public static final long TRACING_MODE = 40000018;
  public static final long DETAIL_MODE = 1;
  public static final long BURST_MODE = 2;
  public static final long RAW_CLOCK = 40000050;
  static final long COLLECTIVE = 50000002;
  private static final long OTHER_CALL = 50000003;
  public static final long COMMUNICATOR = 50100004;
  static final long FIRST_CALLER = 70000001;
  public static final long CALLER_TO_LINE = 10000000;
  public static final long FIRST_PRESET = 42000000;
  public static final long FIRST_NATIVE = 44000000;
  public static final long DELTA_TO_ABSOLUTE = 1000000;

  public static final long BURST_ID = 91000000;
  public static final int MOST_RUNS = Manifest.MOST_RUNS;
  public static final long FIRST_PLACEHOLDER_MARK = 91010000;
  static final long FIRST_ORIGIN = 91020000;
  public static final long FIRST_DUPLICATE = 91100000;

  private static final int DEEPEST_CALLER = 100;
  private static final long LAST_HEAP_STATISTIC = 46000004;

  /** The cluster of a burst, as BSC's ClusteringSuite writes it. 0 ends the burst. */
  public static final long CLUSTER = 90_000_001;

  /** The value of {@link #CLUSTER} for a burst that is too short. */
  public static final int CLUSTER_FILTERED = 2;

  /** Cluster N has this value plus N. */
  public static final int CLUSTER_OFFSET = 5;

  private EventTypes() {}

  public static long status(int run) {
    return BURST_ID + run;
  }

  /** The type of each recorded counter's origin event. */
  public static Map<String, Long> originTypes(Provenance provenance) {
    Map<String, Long> types = new HashMap<>();
    Manifest.recordedCounters(provenance)
        .forEach(name -> types.put(name, FIRST_ORIGIN + types.size()));
    return types;
  }

  public static boolean isStatus(long type) {
    return type > BURST_ID && type <= BURST_ID + MOST_RUNS;
  }

  /** Whether the event names the run that gave a counter to a head or a tail. */
  public static boolean isOrigin(long type) {
    return type >= FIRST_ORIGIN && type < FIRST_DUPLICATE;
  }

  /** Whether the event says that the counters on its line are placeholders. */
  public static boolean isPlaceholderMark(long type) {
    return type >= FIRST_PLACEHOLDER_MARK && type <= FIRST_PLACEHOLDER_MARK + MOST_RUNS;
  }

  public static boolean isCall(long type) {
    return type >= 50000001 && type <= 50000005;
  }

  /** Whether the event enters a point-to-point, collective, one-sided or I/O call. */
  public static boolean entersCommunication(long type, long call) {
    return isCall(type) && type != OTHER_CALL && call != 0;
  }

  public static boolean entersInit(long type, long call) {
    return type == OTHER_CALL && call == 31;
  }

  public static boolean entersFinalize(long type, long call) {
    return type == OTHER_CALL && call == 32;
  }

  /** Whether the event is one of CUDA, HIP or OpenCL, on the host or on the device. */
  public static boolean isAccelerator(long type) {
    return type >= 63000000 && type < 65000000;
  }

  public static boolean isBlockingCollective(long type, long call) {
    boolean nonBlocking = (call >= 154 && call <= 167) || (call > 168 && call % 2 == 1);
    return type == COLLECTIVE && !nonBlocking;
  }

  /** Whether the event counts failed polls. Extrae before 3.7 used 50000080 for MPI_Test. */
  public static boolean isPollCount(long type) {
    return type == 50000300
        || type == 50000302
        || type == 50000304
        || type == 50000306
        || type == 50000080;
  }

  /** Whether the event gives the time of the failed polls that the type before it counts. */
  public static boolean isPollTime(long type) {
    return type > 50000300 && isPollCount(type - 1);
  }

  /** Whether the event's value says something about the call that is entered at its time. */
  public static boolean describesCall(long type) {
    return isCallBytes(type) || type == COMMUNICATOR;
  }

  /** Whether the event gives the size of a collective, one-sided or I/O call. */
  public static boolean isCallBytes(long type) {
    return type == 50100001 || type == 50100002 || type == 50001000 || type == 50000110;
  }

  /** Whether the event is one of burst mode's sums over the calls that it leaves out. */
  public static boolean isCallStatistic(long type) {
    return type / 1000000 == 54;
  }

  public static boolean isCaller(long type) {
    return type >= FIRST_CALLER && type < FIRST_CALLER + DEEPEST_CALLER;
  }

  public static boolean isCallerLine(long type) {
    return isCaller(type - CALLER_TO_LINE);
  }

  /** Whether the event enters or leaves an outlined, user, pthread or task function. */
  public static boolean isFunction(long type) {
    return type == 60000018 || type == 60000019 || type == 60000020 || type == 60000023;
  }

  public static boolean isSetChange(long type) {
    return type == 41999999 || type == 42009999;
  }

  public static boolean isDeltaCounter(long type) {
    long million = type / 1000000;
    return (million == 42 && !isSetChange(type)) || million == 44 || isDuplicate(type);
  }

  public static boolean isDuplicate(long type) {
    return type >= FIRST_DUPLICATE && type < FIRST_DUPLICATE + 100000;
  }

  public static boolean isUncore(long type) {
    return type / 1000000 == 46 && type > LAST_HEAP_STATISTIC;
  }
}
