package io.prvfuse.paraver.internal.labels;

import io.prvfuse.paraver.internal.format.EventTypes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;

/** The names of the numbers that are the same in every trace, for traces with no labels. */
final class KnownNames {
  private static final Properties CALLS = load("mpi-calls.properties");
  private static final Properties PRESETS = load("papi-presets.properties");

  private KnownNames() {}

  static String call(long value) {
    return CALLS.getProperty(Long.toString(value), "MPI call " + Long.toUnsignedString(value));
  }

  static Optional<String> preset(long type) {
    return Optional.ofNullable(PRESETS.getProperty(Long.toString(type - EventTypes.FIRST_PRESET)));
  }

  private static Properties load(String name) {
    Properties names = new Properties();
    try (InputStream in = KnownNames.class.getResourceAsStream(name)) {
      names.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return names;
  }
}
