package io.prvfuse.paraver.internal.format;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;

/**
 * A trace's communicators. Their ids depend on the order in which Extrae met them, so each gets a
 * key made from its members, which is the same in every run.
 */
public final class Communicators {
  private final Long2LongOpenHashMap keys = new Long2LongOpenHashMap();

  /**
   * Adds a line {@code c:application:id:size:tasks} or {@code
   * i:application:id:communicator:leader:communicator:leader}. A line that makes no sense is
   * skipped, since no burst depends on it.
   */
  public void add(String line) {
    long[] fields;
    try {
      fields = Arrays.stream(line.substring(2).split(":")).mapToLong(Long::parseLong).toArray();
    } catch (NumberFormatException e) {
      return;
    }
    long key = 0;
    if (line.startsWith("c")) {
      for (int member = 3; member < fields.length; member++) {
        key = HashCommon.murmurHash3(key + fields[member] + 1);
      }
    } else if (fields.length >= 6) {
      // The sum is the same whichever side comes first.
      key = HashCommon.murmurHash3(key(fields[0], fields[2]) + key(fields[0], fields[4]));
    }
    if (key != 0) {
      keys.put(fields[0] << 40 ^ fields[1], key);
    }
  }

  /** The keys by application and id, in the form in which an index stores them. */
  public Long2LongMap keys() {
    return keys;
  }

  /** The key of a communicator; 0 if the trace does not declare it. */
  public long key(long application, long id) {
    return keys.get(application << 40 ^ id);
  }
}
