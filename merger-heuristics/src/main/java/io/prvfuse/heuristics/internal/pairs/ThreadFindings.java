package io.prvfuse.heuristics.internal.pairs;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the matcher learnt about one thread, beside its pairs.
 *
 * @param checking the counters that checked the pairs, the anchor first
 * @param noisy the counters of work that gave way to one that repeats better
 * @param broken the counters that are wrong throughout one run
 * @param objectedNs by counter, the compute time in which it differs although the anchor agrees
 * @param doubtfulNs how much of the confirmed compute time is expected to have a wrong pair
 */
public record ThreadFindings(
    List<String> checking,
    List<String> noisy,
    List<String> broken,
    Map<String, Long> objectedNs,
    double doubtfulNs) {
  static final ThreadFindings NONE =
      new ThreadFindings(List.of(), List.of(), List.of(), Map.of(), 0);

  /** The same with what some more pairs showed. */
  public ThreadFindings plus(Collection<String> moreNoisy, double moreNs) {
    List<String> all = Stream.concat(noisy.stream(), moreNoisy.stream()).distinct().toList();
    return new ThreadFindings(checking, all, broken, objectedNs, doubtfulNs + moreNs);
  }

  void write(DataOutput out) throws IOException {
    for (List<String> names : List.of(checking, noisy, broken)) {
      out.writeInt(names.size());
      for (String name : names) {
        out.writeUTF(name);
      }
    }
    out.writeInt(objectedNs.size());
    for (Map.Entry<String, Long> objection : objectedNs.entrySet()) {
      out.writeUTF(objection.getKey());
      out.writeLong(objection.getValue());
    }
    out.writeDouble(doubtfulNs);
  }

  static ThreadFindings read(DataInput in) throws IOException {
    List<String> checking = readNames(in);
    List<String> noisy = readNames(in);
    List<String> broken = readNames(in);
    Map<String, Long> objectedNs = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      objectedNs.put(in.readUTF(), in.readLong());
    }
    return new ThreadFindings(checking, noisy, broken, Map.copyOf(objectedNs), in.readDouble());
  }

  private static List<String> readNames(DataInput in) throws IOException {
    List<String> names = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      // All threads name the same few counters.
      names.add(in.readUTF().intern());
    }
    return List.copyOf(names);
  }
}
