package io.prvfuse.analysis.internal.plan;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the processor of a machine profile can count, by PAPI's own tables. It stands in where the
 * machine itself cannot be asked.
 */
public final class Processor {
  private final Set<String> counters;
  private final Set<String> knownNatives;

  private Processor(Set<String> counters, Set<String> knownNatives) {
    this.counters = counters;
    this.knownNatives = knownNatives;
  }

  /** It is empty for a profile that covers many processors, as x86 does. */
  public static Optional<Processor> of(String machine) {
    Properties lists = new Properties();
    try (InputStream in = Processor.class.getResourceAsStream("processors.properties")) {
      lists.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!lists.containsKey(machine + ".presets")) {
      return Optional.empty();
    }
    return Optional.of(
        new Processor(
            Stream.concat(
                    names(lists, machine + ".presets").map("PAPI_"::concat),
                    names(lists, machine + ".native"))
                .collect(Collectors.toSet()),
            lists.stringPropertyNames().stream()
                .filter(key -> key.endsWith(".native"))
                .flatMap(key -> names(lists, key))
                .collect(Collectors.toSet())));
  }

  public boolean has(String counter) {
    return counters.contains(counter);
  }

  /** Whether the tables cover the counter at all: every preset, and the profiles' native ones. */
  public boolean knows(String counter) {
    return counter.startsWith("PAPI_") || knownNatives.contains(counter);
  }

  private static Stream<String> names(Properties lists, String key) {
    return Stream.of(lists.getProperty(key).split(" +"));
  }
}
