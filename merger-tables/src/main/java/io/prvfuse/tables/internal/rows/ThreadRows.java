package io.prvfuse.tables.internal.rows;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.internal.columns.BurstColumns;

/**
 * One thread's rows.
 *
 * @param bursts the thread's bursts
 * @param spans what the rows show: the bursts themselves, or their {@link RunningStates}
 */
record ThreadRows(BurstColumns bursts, BurstTable spans) {
  static ThreadRows of(BurstTable bursts, boolean pieces) {
    return new ThreadRows((BurstColumns) bursts, pieces ? new RunningStates(bursts) : bursts);
  }

  static long beginNs(BurstTable table, int burst, Part part) {
    return part == Part.HEAD ? table.beginNs(burst) : table.headEndNs(burst);
  }

  static long endNs(BurstTable table, int burst, Part part) {
    return part == Part.HEAD ? table.headEndNs(burst) : table.endNs(burst);
  }

  static long durationNs(BurstTable table, int burst, Part part) {
    return endNs(table, burst, part) - beginNs(table, burst, part);
  }

  /** The burst that a row lies in. */
  int burst(int span) {
    return spans instanceof RunningStates states ? states.burst(span) : span;
  }

  /** The part of that burst that a row lies in. */
  Part part(int span, Part part) {
    return spans instanceof RunningStates states ? states.part(span) : part;
  }
}
