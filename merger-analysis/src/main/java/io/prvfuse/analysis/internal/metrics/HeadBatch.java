package io.prvfuse.analysis.internal.metrics;

/**
 * Heads of one group that wait to be added to its sums. Their counts have the same origins, so each
 * formula reads its operands once from their total, and not from every head.
 */
final class HeadBatch {
  final OperandSums group;

  private final OperandSums total;
  private final BurstOperands operands;
  private final PartCounts sum;
  private int heads;

  HeadBatch(OperandSums group, OperandSums total, BurstOperands operands) {
    this.group = group;
    this.total = total;
    this.operands = operands;
    sum = operands.newCounts();
  }

  /** Takes a head. One whose counts cannot be summed is added at once. */
  void add(PartCounts head) {
    group.ranDuring(head.bursts, head.burst);
    if (!head.canBeSummed()) {
      addNow(1, head);
    } else if (heads > 0 && sum.hasOriginsOf(head)) {
      sum.add(head);
      heads++;
    } else {
      flush();
      sum.setTo(head);
      heads = 1;
    }
  }

  /** Adds the waiting heads to the group and to the total. */
  void flush() {
    if (heads > 0) {
      addNow(heads, sum);
      heads = 0;
    }
  }

  private void addNow(int count, PartCounts counts) {
    operands.read(counts, null);
    group.addHeads(count, counts.usefulNs, operands);
    total.addHeads(count, counts.usefulNs, operands);
  }
}
