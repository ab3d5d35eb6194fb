package io.prvfuse.tables.internal.samples;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Setting;
import io.prvfuse.tables.SampleKind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what an LDMS metric means, which its file does not say. */
public final class SampleKinds {
  private static final Pattern RATE = Pattern.compile("\\.rate(#|$)");

  private final Map<String, SampleKind> overrides = new LinkedHashMap<>();

  public void override(String pattern, SampleKind kind) {
    overrides.remove(pattern);
    overrides.put(pattern, kind);
  }

  Optional<SampleKind> stated(String metric) {
    return overrides.entrySet().stream()
        .filter(override -> matches(override.getKey(), metric))
        .map(Map.Entry::getValue)
        .reduce((earlier, later) -> later);
  }

  void refuseUnused(Collection<String> metrics) {
    for (String pattern : overrides.keySet()) {
      if (metrics.stream().noneMatch(metric -> matches(pattern, metric))) {
        throw new PrvfuseException(
                "a kind is given for '" + pattern + "', but no LDMS metric is called so.",
                metrics.isEmpty()
                    ? "Leave it out: it is for LDMS files only."
                    : "The metrics are " + MessageParts.some(metrics) + ".")
            .mendedBy(Setting.SAMPLES_KIND);
      }
    }
  }

  /**
   * Guesses the kind from the values. A metric is taken as a total if it falls only when it is
   * reset, and rises at least twice as often as it is reset.
   */
  static SampleKind detect(String metric, Collection<NodeReadings> nodes) {
    if (RATE.matcher(metric).find()) {
      return SampleKind.LEVEL;
    }
    long rises = 0;
    long resets = 0;
    for (NodeReadings node : nodes) {
      NodeReadings known = node.known();
      for (int reading = 1; reading < known.size(); reading++) {
        double step = known.value(reading) - known.value(reading - 1);
        if (step > 0) {
          rises++;
        } else if (step < 0) {
          if (!known.isReset(reading)) {
            return SampleKind.DELTA;
          }
          resets++;
        }
      }
    }
    return rises >= 2 * resets ? SampleKind.CUMULATIVE : SampleKind.DELTA;
  }

  private static boolean matches(String pattern, String metric) {
    String regex =
        Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    // A metric's name also stands for its column of each device.
    return metric.matches(regex + "(#.*)?");
  }
}
