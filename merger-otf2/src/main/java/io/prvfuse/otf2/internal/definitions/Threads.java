package io.prvfuse.otf2.internal.definitions;

import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.ThreadKeys;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Gives an archive's locations their ranks and thread numbers. A process has the rank that MPI gave
 * it, and its main thread is thread 1. GPU streams and locations that hold only metrics are no
 * threads.
 */
public final class Threads {
  private static final int CPU_THREAD = 1;
  private static final int COMM_LOCATIONS = 4;
  private static final Pattern LAST_NUMBER = Pattern.compile("(?<!\\d)\\d{1,9}$");

  private final Definitions definitions;
  private final Map<ThreadId, Definitions.Location> locationOfThread = new TreeMap<>();
  private final IntArrayList threadsOfTask = new IntArrayList();

  /** Numbers the locations. */
  public Threads(Definitions definitions) {
    this.definitions = definitions;
    Map<Long, Definitions.Location> waiting = new TreeMap<>(Long::compareUnsigned);
    for (Definitions.Location location : definitions.locations) {
      if (waiting.put(location.id(), location) != null) {
        throw definitions.damaged("location " + location.id() + " is defined twice");
      }
    }
    Int2IntMap taskOfProcess = new Int2IntOpenHashMap();
    for (long id : mpiLocations()) {
      Definitions.Location main = waiting.remove(id);
      if (main == null) {
        throw definitions.damaged("an MPI rank has no location of its own");
      }
      taskOfProcess.putIfAbsent(main.group(), addTask(main));
    }
    List<Definitions.Location> workers = new ArrayList<>();
    for (Definitions.Location location : waiting.values()) {
      if (location.type() == CPU_THREAD && taskOfProcess.containsKey(location.group())) {
        workers.add(location);
      } else if (location.type() == CPU_THREAD) {
        taskOfProcess.put(location.group(), addTask(location));
      }
    }
    // A location's id says when its thread started, and only its name is the same in every run.
    workers.sort(Comparator.comparing(this::sortableName));
    workers.forEach(worker -> addThread(taskOfProcess.get(worker.group()), worker));
  }

  /** The number of processes. */
  public int ranks() {
    return threadsOfTask.size();
  }

  /** All threads, in order. */
  public List<ThreadId> all() {
    return List.copyOf(locationOfThread.keySet());
  }

  /** The location of one of {@link #all}. */
  public long location(ThreadId thread) {
    return Objects.requireNonNull(locationOfThread.get(thread)).id();
  }

  /** For every location, thread or not, how many events its definition announces. */
  public Map<Long, Long> announcedEvents() {
    Map<Long, Long> events = new LinkedHashMap<>();
    definitions.locations.forEach(location -> events.put(location.id(), location.events()));
    return events;
  }

  /** The name of a thread's node; empty if there is none. */
  public String node(ThreadId thread) {
    Definitions.Location location = locationOfThread.get(thread);
    return location == null
        ? ""
        : definitions.string(
            definitions.nameOfNode.get(definitions.nodeOfProcess.get(location.group())));
  }

  /** The main thread of each rank of the world. */
  private long[] mpiLocations() {
    return definitions.groups.values().stream()
        .filter(group -> group.type() == COMM_LOCATIONS)
        .filter(group -> group.paradigm() == Definitions.MPI_PARADIGM)
        .findFirst()
        .map(group -> group.members().toLongArray())
        .orElse(new long[0]);
  }

  private int addTask(Definitions.Location main) {
    threadsOfTask.add(0);
    addThread(ranks(), main);
    return ranks();
  }

  private void addThread(int task, Definitions.Location location) {
    int thread = threadsOfTask.getInt(task - 1) + 1;
    if (Math.max(task, thread) > ThreadKeys.HIGHEST_NUMBER) {
      throw definitions.damaged("there are over two million ranks or threads");
    }
    threadsOfTask.set(task - 1, thread);
    locationOfThread.put(new ThreadId(1, task, thread), location);
  }

  /** A name in which "OMP thread 9" comes before "OMP thread 10". */
  private String sortableName(Definitions.Location location) {
    return LAST_NUMBER
        .matcher(definitions.string(location.name()))
        .replaceFirst(number -> "0".repeat(9 - number.group().length()) + number.group());
  }
}
