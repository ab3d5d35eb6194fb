package io.prvfuse.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.prvfuse.api.Amount;
import io.prvfuse.api.Divergence;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.MergeSummary;
import io.prvfuse.api.Provenance;
import io.prvfuse.api.Run;
import io.prvfuse.api.RunSummary;
import io.prvfuse.api.Stage;
import io.prvfuse.api.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The summary of a merge as JSON. Within a format version, keys are added but never changed. */
final class SummaryJson {
  private static final int FORMAT_VERSION = 1;
  private static final int PLACES_LISTED = 20;

  private SummaryJson() {}

  /**
   * Builds the summary.
   *
   * @param warnings usually {@link Terminal#warnings()}, which has those of the reader too
   */
  static JsonObject of(FusedTable fused, List<String> warnings) {
    MergeSummary summary = fused.summary();
    JsonObject json = new JsonObject();
    json.addProperty("format", "prvfuse-summary");
    json.addProperty("format_version", FORMAT_VERSION);
    json.addProperty("prvfuse_version", Prvfuse.version());
    json.addProperty("options", fused.provenance().map(Provenance::options).orElse(""));
    JsonObject base = describe(fused, summary.baseRun(), summary.total());
    base.add("estimated", share(BurstTally.estimatedInBase(fused), summary.total()));
    json.add("base", base);
    json.add("runs", array(summary.runs(), run -> otherRun(fused, run)));
    json.add("counters", texts(Wording.counterNames(fused)));
    json.add("unfused_counters", texts(summary.unfusedCounters()));
    json.add("warnings", texts(warnings));
    return json;
  }

  static void write(JsonObject json, OutputStream out) {
    String text =
        new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(json);
    try {
      out.write((text + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sum over all stages. */
  static Amount sum(Function<Stage, Amount> paired) {
    return Stream.of(Stage.values()).map(paired).reduce(Amount.ZERO, Amount::plus);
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
    json.add("counters", texts(Wording.counterNames(run)));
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
    json.addProperty("does_other_work", run.doesOtherWork());
    json.addProperty("pairs_across_parts", run.pairsAcrossParts());
    List<Divergence> places = run.divergences().stream().limit(PLACES_LISTED).toList();
    json.add("divergences", array(places, place -> divergence(place, base)));
    return json;
  }

  private static JsonObject matched(Function<Stage, Amount> paired, Amount whole) {
    JsonObject stages = new JsonObject();
    for (Stage stage : Stage.values()) {
      stages.add(stage.label(), share(paired.apply(stage), whole));
    }
    JsonObject json = share(sum(paired), whole);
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
