package io.prvfuse.heuristics.internal.align;

import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts a stretch at its rarest calls that pair in order, the k-th with the k-th.
 *
 * <p>A call that both runs make equally often most likely does. But two runs can each make five
 * checkpoints, at other points of a loop. So a call must also fit the commonest call that is
 * equally frequent: either it falls at the same iterations, or it belongs to the loop around that
 * one, as a time step's broadcast does around a solver. Where no call is equally frequent, the
 * calls of such an outer loop still pair in order, and one run has more steps.
 */
final class RareCalls {
  private final long[] baseCalls;
  private final long[] otherCalls;

  /** The heads that end in one call, in each run. */
  private record Call(IntArrayList inBase, IntArrayList inOther) {
    boolean isEven() {
      return inBase.size() == inOther.size();
    }

    int shared() {
      return Math.min(inBase.size(), inOther.size());
    }
  }

  /** Takes the key of the call that ends each head. */
  RareCalls(long[] baseCalls, long[] otherCalls) {
    this.baseCalls = baseCalls;
    this.otherCalls = otherCalls;
  }

  /** The parts, which cover the stretch; none if no call can cut it. */
  List<Stretch> cut(Stretch stretch) {
    if (stretch.shorter() < 2) {
      return List.of();
    }
    List<Call> shared = callsWithin(stretch);
    List<Call> even = shared.stream().filter(Call::isEven).toList();
    List<Call> calls = even.isEmpty() ? shared : even;
    List<Call> cutting = new ArrayList<>();
    for (Call call : calls) {
      // Taking all calls that are about as rare bounds the depth of the cuts.
      if (!cutting.isEmpty() && call.shared() > 2 * cutting.get(0).shared()) {
        break;
      }
      Call commonest = calls.get(calls.size() - 1);
      if ((call.isEven() && keepsStep(call, commonest)) || surrounds(call, commonest)) {
        cutting.add(call);
      } else if (call.isEven() && Tuning.STRAY_FACTOR * call.shared() > commonest.shared()) {
        // Two common calls that interleave in another way have no order in common.
        return List.of();
      }
    }
    return cutting.isEmpty() ? List.of() : parts(stretch, cutting);
  }

  /** The calls that both runs make inside the stretch, rarest first. */
  private List<Call> callsWithin(Stretch stretch) {
    Long2ObjectLinkedOpenHashMap<Call> calls = new Long2ObjectLinkedOpenHashMap<>();
    for (int a = stretch.fromA(); a < stretch.endA() - 1; a++) {
      calls
          .computeIfAbsent(baseCalls[a], unseen -> new Call(new IntArrayList(), new IntArrayList()))
          .inBase
          .add(a);
    }
    for (int b = stretch.fromB(); b < stretch.endB() - 1; b++) {
      Call call = calls.get(otherCalls[b]);
      if (call != null) {
        call.inOther.add(b);
      }
    }
    List<Call> shared = new ArrayList<>(calls.values());
    shared.removeIf(call -> call.inOther.isEmpty());
    shared.sort(Comparator.comparingInt(Call::shared));
    return shared;
  }

  /** Whether each of a call's occurrences follows equally many of a common call in both runs. */
  private static boolean keepsStep(Call call, Call common) {
    return !Tuning.KEEPS_STEP
        || Arrays.equals(
            between(call.inBase, common.inBase), between(call.inOther, common.inOther));
  }

  /** Whether a call opens or closes each round of a loop, in which an inner call is repeated. */
  private static boolean surrounds(Call outer, Call inner) {
    int[] inBase = between(outer.inBase, inner.inBase);
    int[] inOther = between(outer.inOther, inner.inOther);
    boolean opens = inBase[0] == 0 && inOther[0] == 0;
    boolean closes = inBase[inBase.length - 1] == 0 && inOther[inOther.length - 1] == 0;
    return Tuning.OUTER_LOOP
        && (opens || closes)
        && 2 * outer.shared() <= inner.shared()
        && IntStream.range(1, outer.shared()).allMatch(k -> (inBase[k] == 0) == (inOther[k] == 0));
  }

  /** The number of inner calls before the first outer one, between each two, and after the last. */
  private static int[] between(IntArrayList outer, IntArrayList inner) {
    int[] counts = new int[outer.size() + 1];
    int passed = 0;
    for (int k = 0; k < outer.size(); k++) {
      int found = Arrays.binarySearch(inner.elements(), passed, inner.size(), outer.getInt(k));
      counts[k] = (found < 0 ? -found - 1 : found) - passed;
      passed += counts[k];
    }
    counts[outer.size()] = inner.size() - passed;
    return counts;
  }

  private static List<Stretch> parts(Stretch stretch, List<Call> cutting) {
    IntArrayList inBase = new IntArrayList();
    IntArrayList inOther = new IntArrayList();
    for (Call call : cutting) {
      inBase.addAll(call.inBase.subList(0, call.shared()));
      inOther.addAll(call.inOther.subList(0, call.shared()));
    }
    int[] cutsA = inBase.toIntArray();
    int[] cutsB = inOther.toIntArray();
    IntArrays.quickSort(cutsA, cutsB);
    List<Stretch> parts = new ArrayList<>();
    int fromA = stretch.fromA();
    int fromB = stretch.fromB();
    for (int cut : longestRise(cutsB)) {
      parts.add(new Stretch(fromA, cutsA[cut] + 1, fromB, cutsB[cut] + 1));
      fromA = cutsA[cut] + 1;
      fromB = cutsB[cut] + 1;
    }
    parts.add(new Stretch(fromA, stretch.endA(), fromB, stretch.endB()));
    return parts;
  }

  /** The indexes of a longest increasing subsequence of distinct values, by patience sorting. */
  private static int[] longestRise(int[] values) {
    int[] topValue = new int[values.length];
    int[] top = new int[values.length];
    int[] previous = new int[values.length];
    int piles = 0;
    for (int i = 0; i < values.length; i++) {
      int pile = -Arrays.binarySearch(topValue, 0, piles, values[i]) - 1;
      topValue[pile] = values[i];
      top[pile] = i;
      previous[i] = pile == 0 ? -1 : top[pile - 1];
      piles = Math.max(piles, pile + 1);
    }
    int[] rise = Arrays.copyOf(top, piles);
    for (int pile = piles - 1; pile > 0; pile--) {
      rise[pile - 1] = previous[rise[pile]];
    }
    return rise;
  }
}
