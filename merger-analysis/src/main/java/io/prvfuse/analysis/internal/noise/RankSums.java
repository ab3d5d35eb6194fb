package io.prvfuse.analysis.internal.noise;

import io.prvfuse.analysis.internal.bursts.CallPair;
import io.prvfuse.analysis.internal.bursts.Ranks;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedBursts;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.TimeWindow;
import io.prvfuse.api.Visit;
import io.prvfuse.api.internal.BlockStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Gives each rank's sums to the tallies twice: to weigh the regions, and then to add the large
 * ones. The merge is visited again only if the sums are too many to keep.
 */
final class RankSums implements Visit.Sink<List<RegionSums>, List<NoiseTally>> {
  private static final int HEAP_PER_KEPT_BYTE = 16;

  private final FusedTable fused;
  private final TimeWindow window;
  private final List<NoiseTally> tallies;
  private final List<List<RegionSums>> kept = new ArrayList<>();
  private long roomBytes = BlockStore.plannedHeap() / HEAP_PER_KEPT_BYTE;
  private boolean weighed;

  /** The sums of the rank whose threads are coming in, one for each tally. */
  private List<RegionSums> open = List.of();

  RankSums(FusedTable fused, List<NoiseTally> tallies, TimeWindow window) {
    this.window = window;
    this.fused = fused;
    this.tallies = tallies;
  }

  @Override
  public List<RegionSums> take(BurstTable bursts) {
    CallPair.Index index = CallPair.index(bursts);
    return tallies.stream()
        .map(tally -> tally.counter.measured(fused, (FusedBursts) bursts, verdict -> true))
        .map(values -> new RegionSums(bursts, index, values, window))
        .toList();
  }

  @Override
  public long heldBytes(List<RegionSums> sums) {
    return sums.stream().mapToLong(RegionSums::bytes).sum();
  }

  @Override
  public void add(List<RegionSums> thread) {
    if (!open.isEmpty() && Ranks.isShared(open.get(0).rank(), thread.get(0).rank())) {
      IntStream.range(0, open.size()).forEach(index -> open.get(index).addAll(thread.get(index)));
    } else {
      closeRank();
      open = thread;
    }
  }

  @Override
  public List<NoiseTally> finish() {
    closeRank();
    if (weighed) {
      return tallies;
    }
    weighed = true;
    if (roomBytes < 0) {
      return Visit.of(fused).join(this).get();
    }
    kept.forEach(rank -> handOver(rank, NoiseTally::add));
    return tallies;
  }

  private void closeRank() {
    handOver(open, weighed ? NoiseTally::add : NoiseTally::weigh);
    roomBytes -= heldBytes(open);
    kept.add(open);
    if (roomBytes < 0) {
      kept.clear();
    }
    open = List.of();
  }

  private void handOver(List<RegionSums> rank, BiConsumer<NoiseTally, RegionSums> step) {
    IntStream.range(0, rank.size())
        .forEach(index -> step.accept(tallies.get(index), rank.get(index)));
  }
}
