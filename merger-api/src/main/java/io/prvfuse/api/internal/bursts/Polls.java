package io.prvfuse.api.internal.bursts;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** One thread's marks of failed polls and its reports of many, in the order of their times. */
final class Polls {
  final LongArrayList timeNs = new LongArrayList();
  final IntArrayList kind = new IntArrayList();

  /** How many polls a report stands for; 0 for a mark. */
  final LongArrayList count = new LongArrayList();

  final LongArrayList lengthNs = new LongArrayList();
  int reports;

  void add(long time, int ofKind, long polls, long length) {
    timeNs.add(time);
    kind.add(ofKind);
    count.add(polls);
    lengthNs.add(length);
    reports += polls > 0 ? 1 : 0;
  }

  int size() {
    return timeNs.size();
  }

  boolean isMark(int poll) {
    return count.getLong(poll) == 0;
  }
}
