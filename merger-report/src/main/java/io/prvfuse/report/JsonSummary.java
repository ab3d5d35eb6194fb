package io.prvfuse.report;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Divergence;
import io.prvfuse.api.ExpectedError;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import io.prvfuse.api.internal.Release;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The summary of a merge as JSON. Within a format version, keys are added but never changed. */
public final class JsonSummary {
  private static final int FORMAT_VERSION = 1;
  private static final int PLACES_LISTED = 20;

  private JsonSummary() {}

  /** The summary, with the warnings of the traces and of the merge. */
  public static String of(FusedTable fused) {
    Stream<String> ofTraces =
        Stream.concat(Stream.of(fused.summary().baseRun()), fused.otherRuns().stream())
            .sorted()
            .flatMap(run -> fused.run(run).warnings().stream());
    return of(
        fused, Stream.concat(ofTraces, fused.summary().warnings().stream()).distinct().toList());
  }

  /** The summary with these warnings instead, for a program that has more of its own. */
  public static String of(FusedTable fused, List<String> warnings) {
    MergeSummary summary = fused.summary();
    JsonObject json = new JsonObject();
    json.addProperty("format", "prvfuse-summary");
    json.addProperty("format_version", FORMAT_VERSION);
    json.addProperty("prvfuse_version", Release.version());
    json.addProperty("options", fused.provenance().map(Provenance::options).orElse(""));
    JsonObject base = describe(fused, summary.baseRun(), summary.total());
    base.add("estimated", share(TraceInfo.estimatedInBase(fused), summary.total()));
    json.add("base", base);
    json.add("runs", array(summary.runs(), run -> otherRun(fused, run)));
    json.add("counters", counters(fused));
    json.add("expected_errors", array(fused.expectedErrors(), JsonSummary::expectedError));
    json.add("unfused_counters", texts(summary.unfusedCounters()));
    json.add("warnings", texts(warnings));
    return new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(json)
        + "\n";
  }

  private static JsonObject describe(FusedTable fused, int number, Amount total) {
    Run run = fused.run(number);
    JsonObject json = new JsonObject();
    json.addProperty("run", number);
    json.addProperty("path", run.path().toString());
    json.addProperty("ranks", run.ranks());
    json.addProperty("duration_ns", run.durationNs());
    json.addProperty("bursts", total.bursts());
    json.addProperty("compute_ns", total.computeNs());
    json.add("counters", counters(run));
    return json;
  }

  private static JsonObject otherRun(FusedTable fused, RunSummary run) {
    Amount base = fused.summary().total();
    JsonObject json = describe(fused, run.run(), run.total());
    json.add("added_counters", texts(run.addedCounters()));
    json.add("anchors", texts(run.anchors()));
    json.add("matched_in_base", matched(run::pairedInBase, base));
    json.add("matched_in_run", matched(run::pairedInRun, run.total()));
    JsonObject statuses = new JsonObject();
    for (Status status : Status.values()) {
      statuses.add(status.label(), share(run.withStatus(status), base));
    }
    json.add("status", statuses);
    json.add("withheld", share(run.withheld(), base));
    json.add("paired_without_values", share(run.pairedWithoutValues(), base));
    json.addProperty("expected_wrong_percent", run.expectedWrongPercent());
    json.addProperty("difference_percent", run.differencePercent());
    json.addProperty("moved_work_percent", run.movedWorkPercent());
    json.addProperty("does_other_work", run.doesOtherWork());
    json.addProperty("pairs_across_parts", run.pairsAcrossParts());
    List<Divergence> places = run.divergences().stream().limit(PLACES_LISTED).toList();
    json.add("divergences", array(places, place -> divergence(place, base)));
    return json;
  }

  private static JsonObject expectedError(ExpectedError error) {
    JsonObject json = new JsonObject();
    json.addProperty("counter", error.counter());
    json.addProperty("estimated_percent", numberOrNull(error.estimatedPercent()));
    json.addProperty("of_estimates_percent", numberOrNull(error.ofEstimatesPercent()));
    json.addProperty("overall_percent", numberOrNull(error.overallPercent()));
    return json;
  }

  private static @Nullable Double numberOrNull(double value) {
    return Double.isNaN(value) ? null : value;
  }

  private static JsonObject matched(Function<Stage, Amount> paired, Amount whole) {
    JsonObject stages = new JsonObject();
    for (Stage stage : Stage.values()) {
      stages.add(stage.label(), share(paired.apply(stage), whole));
    }
    JsonObject json =
        share(Stream.of(Stage.values()).map(paired).reduce(Amount.ZERO, Amount::plus), whole);
    json.add("stages", stages);
    return json;
  }

  private static JsonObject divergence(Divergence place, Amount base) {
    JsonObject json = new JsonObject();
    json.addProperty("prev_call", place.previous().call());
    json.addProperty("prev_caller", place.previous().caller());
    json.addProperty("next_call", place.next().call());
    json.addProperty("next_caller", place.next().caller());
    json.add("unmatched", share(place.unmatched(), base));
    json.add("differs", share(place.differing(), base));
    json.addProperty("first_thread", place.firstThread().toString());
    json.addProperty("first_ns", place.firstNs());
    return json;
  }

  private static JsonObject share(Amount part, Amount whole) {
    JsonObject json = new JsonObject();
    json.addProperty("bursts", part.bursts());
    json.addProperty("compute_ns", part.computeNs());
    json.addProperty("bursts_percent", whole.bursts() == 0 ? null : part.percentOfBursts(whole));
    json.addProperty("time_percent", whole.computeNs() == 0 ? null : part.percentOfTime(whole));
    return json;
  }

  private static JsonArray counters(Run run) {
    return texts(run.counters().stream().map(Counter::name).toList());
  }

  private static JsonArray texts(List<String> items) {
    JsonArray array = new JsonArray();
    items.forEach(array::add);
    return array;
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonElement> toJson) {
    JsonArray array = new JsonArray();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }
}
