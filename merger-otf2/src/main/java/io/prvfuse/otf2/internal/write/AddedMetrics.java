package io.prvfuse.otf2.internal.write;

import io.prvfuse.api.Counter;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.columns.Origins;
import io.prvfuse.otf2.internal.binary.DefinitionKind;
import io.prvfuse.otf2.internal.binary.FieldWriter;
import io.prvfuse.otf2.internal.binary.RecordWriter;
import io.prvfuse.otf2.internal.definitions.Definitions;
import io.prvfuse.otf2.internal.definitions.Metrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The metrics that a merge adds to its base, in classes. A class is what one METRIC event holds.
 *
 * <p>Every thread gets the common classes: each new counter with its origin, and the new statuses.
 * After them comes a class for each of the base's own counters. A thread gets that one only if the
 * merge has filled holes in the counter there.
 */
final class AddedMetrics {
  /** A class holds at most 255 metrics, and a counter stays with its origin. */
  private static final int LARGEST_CLASS = 254;

  private static final int ACCUMULATED_START = 0x00;
  private static final int ABSOLUTE_NEXT = 0x31;
  private static final int SYNCHRONOUS_STRICT = 0;
  private static final int SYNCHRONOUS = 1;
  private static final int RECORDED_BY_CPU = 2;
  private static final int DECIMAL = 1;

  /** OTF2's type of all added values. */
  static final int UINT64 = 4;

  /**
   * One metric.
   *
   * @param subject an index into the merge's counters, or for a status the run's number
   */
  record Member(Metrics.Meaning meaning, int subject) {}

  final List<List<Member>> classes = new ArrayList<>();
  final int commonClasses;

  private final List<Counter> counters;

  AddedMetrics(FusedTable fused) {
    counters = fused.counters();
    int ofBase = fused.base().counters().size();
    List<Member> common = new ArrayList<>();
    IntStream.range(ofBase, counters.size()).forEach(counter -> common.addAll(withOrigin(counter)));
    List<Integer> held = fused.base().provenance().map(Provenance::statusRuns).orElse(List.of());
    for (int run : fused.provenance().orElseThrow().statusRuns()) {
      if (!held.contains(run)) {
        common.add(new Member(Metrics.Meaning.STATUS, run));
      }
    }
    for (int first = 0; first < common.size(); first += LARGEST_CLASS) {
      classes.add(common.subList(first, Math.min(common.size(), first + LARGEST_CLASS)));
    }
    commonClasses = classes.size();
    IntStream.range(0, ofBase).forEach(counter -> classes.add(withOrigin(counter)));
  }

  /** Writes the definitions, with ids that follow the base's, as OTF2 demands. */
  void define(RecordWriter out, Definitions base, boolean withFilledCounters) {
    int string = base.freeStringId();
    int member = base.freeMemberId();
    for (int index = 0; index < (withFilledCounters ? classes.size() : commonClasses); index++) {
      List<Member> members = classes.get(index);
      for (Member metric : members) {
        int name = string;
        for (String text : textsOf(metric)) {
          out.fields().number(string++).text(text);
          out.write(DefinitionKind.STRING);
        }
        defineMember(out, member++, name, metric);
      }
      FieldWriter fields = out.fields().number(base.freeMetricId() + index).oneByte(members.size());
      IntStream.range(member - members.size(), member).forEach(fields::number);
      fields.oneByte(index < commonClasses ? SYNCHRONOUS_STRICT : SYNCHRONOUS);
      fields.oneByte(RECORDED_BY_CPU);
      out.write(DefinitionKind.METRIC_CLASS);
    }
  }

  private void defineMember(RecordWriter out, int id, int name, Member metric) {
    boolean isCounter = metric.meaning() == Metrics.Meaning.TOTAL;
    boolean isPapi = isCounter && counters.get(metric.subject()).name().startsWith("PAPI_");
    FieldWriter fields = out.fields().number(id).number(name).number(name + 1L);
    fields.oneByte(isPapi ? Metrics.PAPI : Metrics.OTHER);
    fields.oneByte(isCounter ? ACCUMULATED_START : ABSOLUTE_NEXT);
    fields.oneByte(UINT64).oneByte(DECIMAL).number(0).number(name + 2L);
    out.write(DefinitionKind.METRIC_MEMBER);
  }

  /** A metric's name, description and unit. */
  private List<String> textsOf(Member metric) {
    if (metric.meaning() == Metrics.Meaning.STATUS) {
      String codes =
          Arrays.stream(Status.values())
              .map(status -> status.code() + " " + status.label())
              .collect(Collectors.joining(", "));
      return List.of(
          Metrics.STATUS + metric.subject(),
          "How far to trust what run " + metric.subject() + " gave: 0 no burst, " + codes,
          "");
    }
    Counter counter = counters.get(metric.subject());
    return metric.meaning() == Metrics.Meaning.TOTAL
        ? List.of(counter.name(), counter.description(), "#")
        : List.of(
            Metrics.ORIGIN + counter.name(),
            "0 missing, N measured by run N, " + Origins.ESTIMATE + " + N estimated from run N",
            "");
  }

  private static List<Member> withOrigin(int counter) {
    return List.of(
        new Member(Metrics.Meaning.TOTAL, counter), new Member(Metrics.Meaning.ORIGIN, counter));
  }
}
