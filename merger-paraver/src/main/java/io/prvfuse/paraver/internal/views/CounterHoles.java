package io.prvfuse.paraver.internal.views;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Counter;
import io.prvfuse.api.Pieces;
import io.prvfuse.api.Run;
import io.prvfuse.api.Visit;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the names of the counters that some useful piece lacks. */
public final class CounterHoles implements Visit.Sink<BitSet, Set<String>> {
  private final List<Counter> counters;
  private final BitSet all = new BitSet();

  public CounterHoles(Run run) {
    counters = run.counters();
  }

  @Override
  public BitSet take(BurstTable bursts) {
    Pieces pieces = bursts.pieces();
    BitSet holes = new BitSet();
    for (int counter = 0; counter < counters.size(); counter++) {
      for (int piece = 0; piece < pieces.size() && !holes.get(counter); piece++) {
        if (pieces.count(counter, piece) == BurstTable.MISSING && pieces.usefulNs(piece) > 0) {
          holes.set(counter);
        }
      }
    }
    return holes;
  }

  @Override
  public long heldBytes(BitSet holes) {
    return 50;
  }

  @Override
  public void add(BitSet holes) {
    all.or(holes);
  }

  @Override
  public Set<String> finish() {
    return all.stream()
        .mapToObj(counter -> counters.get(counter).name())
        .collect(Collectors.toSet());
  }
}
