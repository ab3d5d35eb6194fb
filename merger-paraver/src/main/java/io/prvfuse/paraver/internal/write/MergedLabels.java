package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.Phasing;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Status;
import io.prvfuse.api.ThreadId;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.labels.CounterLabel;
import io.prvfuse.paraver.internal.labels.Labels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Writes the .pcf and .row of a merged trace. */
final class MergedLabels {
  private static final int COUNTER_COLOUR = 7;

  private final MergedTypes types;
  private final StringBuilder text = new StringBuilder();

  private MergedLabels(MergedTypes types) {
    this.types = types;
  }

  /**
   * The base's labels, then those of the added events.
   *
   * @param withOrigins the counters that got an origin event; only their types are labelled
   */
  static String pcf(MergedTypes types, BitSet withOrigins, Optional<Phasing> phasing) {
    MergedLabels labels = new MergedLabels(types);
    labels.copyBase();
    labels.addCounters();
    labels.addOrigins(withOrigins);
    phasing.ifPresent(labels::addPhases);
    labels.addOwnEvents();
    Manifest.format(types.provenance).forEach(labels::line);
    return labels.text.toString();
  }

  /** The base's names, or Paraver's usual ones for its threads where it has none. */
  static String row(ParaverRun base) {
    List<String> lines = new ArrayList<>(base.rowLines());
    if (lines.isEmpty()) {
      List<ThreadId> threads = base.declaredThreads();
      lines.add("LEVEL THREAD SIZE " + threads.size());
      threads.forEach(thread -> lines.add("THREAD " + thread));
    }
    return String.join("\n", lines) + "\n";
  }

  /**
   * Values with no type before them make Paraver refuse the whole file, so such sections are left
   * out.
   */
  private void copyBase() {
    List<String> lines =
        types.base.labels().lines().stream().filter(line -> !Manifest.owns(line.strip())).toList();
    boolean afterType = false;
    for (int from = 0; from < lines.size(); ) {
      int end = from + 1;
      while (end < lines.size() && !lines.get(end).strip().matches("[A-Z_]+")) {
        end++;
      }
      List<String> section = lines.subList(from, end);
      String keyword = lines.get(from).strip();
      if (!keyword.equals("VALUES")) {
        afterType =
            keyword.equals("EVENT_TYPE")
                && section.stream().map(String::strip).anyMatch(Labels::isTypeLine);
      }
      if (afterType || !(keyword.equals("EVENT_TYPE") || keyword.equals("VALUES"))) {
        section.forEach(this::line);
      }
      from = end;
    }
  }

  private void addCounters() {
    for (int counter = 0; counter < types.counters.size(); counter++) {
      long type = types.counterTypes[counter];
      if (types.base.labels().type(type).isEmpty()) {
        String absolute = EventTypes.isDeltaCounter(type) ? "" : CounterLabel.ABSOLUTE;
        type(COUNTER_COLOUR, type, absolute + CounterLabel.format(types.counters.get(counter)));
      }
    }
  }

  private void addOrigins(BitSet withOrigins) {
    for (int counter : withOrigins.stream().toArray()) {
      if (types.base.labels().type(types.originTypes[counter]).isEmpty()) {
        String name = types.counters.get(counter).name();
        type(0, types.originTypes[counter], "prvfuse origin: the run that gave " + name);
        line("VALUES");
        line("0 as the statuses imply");
        for (int run : types.provenance.runsWith(name)) {
          line(run + " measured in run " + run);
          line((run + Origins.ESTIMATE) + " estimated from run " + run);
        }
      }
    }
  }

  private void addPhases(Phasing phasing) {
    type(0, EventTypes.CLUSTER, "Cluster ID");
    line("VALUES");
    line("0 End");
    line(EventTypes.CLUSTER_FILTERED + " Too short to judge, or not counted");
    List<String> names = phasing.names();
    for (int phase = 1; phase <= names.size(); phase++) {
      String name = names.get(phase - 1).replaceAll("\\p{Cntrl}", " ");
      line((EventTypes.CLUSTER_OFFSET + phase) + " Phase " + phase + ", " + name);
    }
  }

  private void addOwnEvents() {
    if (!types.baseHasIds()) {
      type(0, EventTypes.BURST_ID, "prvfuse burst id");
    }
    for (int run : types.newStatusRuns) {
      String name =
          types.provenance.inputs().stream()
              .filter(input -> input.run() == run)
              .map(Provenance.Input::name)
              .findFirst()
              .orElse("");
      type(0, EventTypes.status(run), "prvfuse status of run " + run + " (" + name + ")");
      line("VALUES");
      line("0 outside a burst");
      for (Status status : Status.values()) {
        line(status.code() + " " + status.label());
      }
    }
    type(
        0,
        types.placeholderMark,
        "prvfuse placeholder: the zeros in this record are missing values");
    line("");
  }

  private void type(int colour, long type, String label) {
    line("");
    line("EVENT_TYPE");
    line(colour + "  " + type + " " + label.replaceAll("\\p{Cntrl}", " "));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
