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

  /** Takes a head whose counts {@link PartCounts#canBeSummed}. */
  void add(PartCounts head) {
    if (heads > 0 && sum.hasOriginsOf(head)) {
      sum.add(head);
    } else {
      flush();
      sum.setTo(head);
    }
    heads++;
  }

  /** Adds the waiting heads to the group and to the total. */
  void flush() {
    if (heads > 0) {
      operands.read(sum, null);
      group.addHeads(heads, sum.usefulNs, operands);
      total.addHeads(heads, sum.usefulNs, operands);
      heads = 0;
    }
  }
}
