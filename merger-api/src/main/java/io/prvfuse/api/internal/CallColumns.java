package io.prvfuse.api.internal;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Site;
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

  /** Takes over the calls' sites and sizes; they have no partners yet. */
  public CallColumns(List<Site> sites, int[] site, long[] bytes) {
    this.sites = sites;
    this.site = site;
    this.bytes = bytes;
    partner = new int[site.length];
  }
}
