package io.prvfuse.otf2.internal.definitions;

import io.prvfuse.api.internal.bursts.CallKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A region of code that a thread enters and leaves.
 *
 * @param callKind what it says of its thread, if it is an MPI call
 */
public record Region(String name, Role role, CallKind callKind) {
  /** What a region means for the bursts. */
  public enum Role {
    /** A function, a loop or an OpenMP construct of the program. */
    CODE,
    /** A place where threads wait for each other. A task that runs there is a region of its own. */
    BARRIER,
    /** A region that the tracer made up, such as one for the whole program. */
    ARTIFICIAL,
    /** An MPI call that is neither of the next two. */
    CALL,
    /** A blocking collective. */
    COLLECTIVE,
    /** A test or probe, which is a call only if it completes something. */
    POLL
  }

  // OTF2's roles BARRIER, IMPLICIT_BARRIER and TASK_WAIT.
  private static final Set<Integer> BARRIER_ROLES = Set.of(15, 16, 22);
  private static final int ARTIFICIAL_ROLE = 31;

  // OTF2's paradigms UNKNOWN and NONE, which leave the name to decide.
  private static final Set<Integer> NO_PARADIGM = Set.of(0, 22);

  // Old versions of Score-P give most calls the same role, so the name says what a call is.
  private static final String COLLECTIVES =
      "barrier|bcast|(all)?gatherv?|scatterv?|alltoall[vw]?|(all)?reduce|reduce_scatter(_block)?"
          + "|(ex)?scan|neighbor_[a-z]+";
  private static final Pattern COLLECTIVE = call(COLLECTIVES);
  private static final Pattern POLL =
      call("test(all|any|some)?|im?probe|request_get_status(_all|_any|_some)?|win_test|parrived");
  private static final Pattern INITIALISES = call("init(_thread)?");
  private static final Pattern COMMUNICATES =
      call(
          "i?(%s|[bsr]?send.*|m?recv.*|m?probe)|(wait|test|start)(all|any|some)?|file_.*|win_.*"
                  .formatted(COLLECTIVES)
              + "|r?(put|get|(get_)?accumulate)|fetch_and_op|compare_and_swap");

  /** The region with a global id. */
  public static Region of(Definitions definitions, int id) {
    Definitions.RegionRecord region = definitions.required(definitions.regions, id, "region");
    String name = definitions.string(region.name());
    if (region.role() == ARTIFICIAL_ROLE) {
      return new Region(name, Role.ARTIFICIAL, CallKind.OTHER);
    }
    if (region.paradigm() == Definitions.MPI_PARADIGM
        || (NO_PARADIGM.contains(region.paradigm()) && name.startsWith("MPI_"))) {
      return ofCall(name);
    }
    return new Region(
        name, BARRIER_ROLES.contains(region.role()) ? Role.BARRIER : Role.CODE, CallKind.OTHER);
  }

  /** The region of a calling context, which Score-P records in its place if it unwinds. */
  public static int idInContext(Definitions definitions, int context) {
    return definitions.required(definitions.contexts, context, "calling context").region();
  }

  /** The functions around a calling context, innermost first, each with the line of its call. */
  public static List<String> callersOfContext(Definitions definitions, int context, int most) {
    List<String> callers = new ArrayList<>();
    int id = definitions.required(definitions.contexts, context, "calling context").parent();
    while (id != Definitions.UNDEFINED && callers.size() < most) {
      Definitions.Context frame = definitions.required(definitions.contexts, id, "calling context");
      String name = of(definitions, frame.region()).name();
      Definitions.Place place = definitions.places.get(frame.place());
      if (place != null) {
        String file = definitions.string(place.file());
        name += " (" + file.substring(file.lastIndexOf('/') + 1) + ":" + place.line() + ")";
      }
      callers.add(name);
      id = frame.parent();
    }
    return callers;
  }

  /** Whether this is an MPI call. */
  public boolean isMpi() {
    return role == Role.CALL || role == Role.COLLECTIVE || role == Role.POLL;
  }

  private static Region ofCall(String name) {
    Role role =
        COLLECTIVE.matcher(name).matches()
            ? Role.COLLECTIVE
            : POLL.matcher(name).matches() ? Role.POLL : Role.CALL;
    CallKind kind =
        INITIALISES.matcher(name).matches()
            ? CallKind.INITIALISES
            : COMMUNICATES.matcher(name).matches() ? CallKind.COMMUNICATES : CallKind.OTHER;
    return new Region(name, role, kind);
  }

  /** MPI 4 has each call again with "_c", for large counts. TAU adds "()" to a name. */
  private static Pattern call(String names) {
    return Pattern.compile("MPI_(" + names + ")(_c)?(\\(\\))?", Pattern.CASE_INSENSITIVE);
  }
}
