package io.prvfuse.cli.internal.terminal;

import io.prvfuse.analysis.metrics.Comparison;
import io.prvfuse.analysis.metrics.GroupChange;
import io.prvfuse.analysis.metrics.Version;
import io.prvfuse.api.internal.SafeText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Lays a comparison out for people: a column for each version, and then what changed in each. */
public final class ComparisonText {
  private static final int VERSIONS_PER_BLOCK = 5;

  private ComparisonText() {}

  public static <K> String of(Comparison<K> comparison, int shown) {
    List<Version> versions = comparison.versions();
    StringBuilder text = new StringBuilder();
    for (int from = 0; from < versions.size(); from += VERSIONS_PER_BLOCK) {
      text.append(
          factors(versions.subList(from, Math.min(versions.size(), from + VERSIONS_PER_BLOCK))));
    }
    for (Version version : versions) {
      List<String> causes = EfficiencyText.causes(version.efficiency());
      if (!causes.isEmpty()) {
        text.append(
                Wording.wrapped(
                    "Lost to communication in "
                        + version.name()
                        + ": "
                        + String.join(", ", causes)))
            .append('\n');
      }
    }
    for (int version = 1; version < versions.size(); version++) {
      text.append(changes(comparison, version, shown));
    }
    return text.toString().replace("\n\n\n", "\n\n");
  }

  private static String factors(List<Version> versions) {
    Map<String, Function<Version, String>> lines = new LinkedHashMap<>();
    lines.put("", version -> SafeText.forTerminal(version.name()));
    lines.put("ranks", version -> Wording.count(version.ranks()));
    if (versions.stream().anyMatch(version -> version.efficiency().threads() != version.ranks())) {
      lines.put("threads", version -> Wording.count(version.efficiency().threads()));
    }
    lines.put("elapsed", version -> Wording.duration(version.efficiency().elapsedNs()));
    lines.put("speedup", factor(Version::speedup));
    lines.put("global efficiency", factor(Version::globalEfficiency));
    lines.put("  parallel efficiency", factor(version -> version.efficiency().parallel()));
    lines.put("    load balance", factor(version -> version.efficiency().loadBalance()));
    lines.put(
        "    communication efficiency", factor(version -> version.efficiency().communication()));
    if (versions.stream().anyMatch(version -> !Double.isNaN(version.efficiency().mpiParallel()))) {
      lines.put("    or: MPI", factor(version -> version.efficiency().mpiParallel()));
      lines.put("        OpenMP", factor(version -> version.efficiency().openMpParallel()));
    }
    lines.put("  computation scaling", factor(Version::computationScaling));
    lines.put("    instruction scaling", factor(Version::instructionScaling));
    lines.put("    IPC scaling", factor(Version::ipcScaling));
    lines.put("    frequency scaling", factor(Version::frequencyScaling));
    List<List<String>> columns =
        versions.stream()
            .map(version -> lines.values().stream().map(cell -> cell.apply(version)).toList())
            .toList();
    return MetricsText.block(List.copyOf(lines.keySet()), columns) + "\n";
  }

  private static Function<Version, String> factor(ToDoubleFunction<Version> figure) {
    return version -> {
      double value = figure.applyAsDouble(version);
      return Double.isFinite(value) ? String.format(Locale.ROOT, "%.2f", value) : "n/a";
    };
  }

  private static <K> String changes(Comparison<K> comparison, int index, int shown) {
    Version reference = comparison.versions().get(0);
    Version version = comparison.versions().get(index);
    String heading = reference.name() + " -> " + version.name() + ", in the mean time of a thread";
    boolean scales = reference.efficiency().threads() != version.efficiency().threads();
    // Under weak scaling, the ideal is the reference's own time.
    boolean showsIdeal = scales && !comparison.isWeakScaling();
    if (scales) {
      heading +=
          ", against perfect " + (comparison.isWeakScaling() ? "weak" : "strong") + " scaling";
    }
    StringBuilder text = new StringBuilder("\n" + Wording.wrapped(heading + ":") + "\n");
    comparison
        .waiting(index)
        .forEach(cause -> text.append("    " + cause.group() + " " + times(cause, showsIdeal)));

    List<GroupChange<K>> changes = comparison.changes(index);
    for (int i = 0; i < Math.min(shown, changes.size()); i++) {
      GroupChange<K> change = changes.get(i);
      text.append(MetricsText.caption(MetricsText.heading(change.group(), i + 1), change.group()))
          .append("    " + times(change, showsIdeal));

      if (!change.metrics().isEmpty()) {
        text.append(
            Wording.listed("    ", change.metrics().stream().map(ComparisonText::metric).toList()));
      }
    }
    if (changes.size() > shown) {
      text.append(
          "    and " + Wording.count(changes.size() - shown, "more group") + " (see --top)\n");
    }
    boolean estimated =
        changes.stream()
            .limit(shown)
            .flatMap(change -> change.metrics().stream())
            .anyMatch(GroupChange.OfMetric::estimated);
    return text + (estimated ? "~ estimated: some operands were worked out, not measured\n" : "");
  }

  private static String times(GroupChange<?> change, boolean showsIdeal) {
    String verdict =
        change.lostNs() == 0
            ? "unchanged"
            : (change.lostNs() > 0 ? "lost " : "gained ")
                + Wording.duration(Math.abs(change.lostNs()));
    return verdict
        + ": "
        + time(change.referenceNs())
        + " -> "
        + time(change.versionNs())
        + (showsIdeal ? ", ideally " + time(change.versionNs() - change.lostNs()) : "")
        + "\n";
  }

  private static String time(long nanoseconds) {
    return nanoseconds == 0 ? "none" : Wording.duration(nanoseconds);
  }

  private static String metric(GroupChange.OfMetric change) {
    return change.metric()
        + (change.estimated() ? " ~ " : " ")
        + MetricsText.number(change.reference())
        + " -> "
        + MetricsText.number(change.version());
  }
}
