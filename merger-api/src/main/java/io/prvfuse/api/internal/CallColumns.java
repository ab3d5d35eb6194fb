package io.prvfuse.api.internal;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Site;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's MPI calls. Burst {@code b} lies between calls {@code b} and {@code b + 1}. The
 * reader fills the arrays, which may be longer than needed; nobody changes them afterwards.
 */
public final class CallColumns {
  /** The run's distinct sites. */
  public final List<Site> sites;

  /** An index into {@link #sites}. */
  public final int[] site;

  /** As {@link BurstTable#bytes}. */
  public final long[] bytes;

  /** As {@link BurstTable#partner}. */
  public final int[] partner;

  /** Room for a number of calls. */
  public CallColumns(List<Site> sites, int capacity) {
    this.sites = sites;
    site = new int[capacity];
    bytes = new long[capacity];
    partner = new int[capacity];
    Arrays.fill(bytes, BurstTable.MISSING);
  }
}
