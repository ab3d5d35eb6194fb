package io.prvfuse.api.internal.columns;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Site;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's MPI calls. Burst {@code b} lies between calls {@code b} and {@code b + 1}. The
 * arrays may be longer than needed, and nobody changes them. Messages are unpacked when first asked
 * for, since fusing needs none.
 */
public final class CallColumns {
  /** The run's distinct sites. */
  public final List<Site> sites;

  /** An index into {@link #sites}. */
  public final int[] site;

  private final long[] communicators;
  private final Supplier<Traffic> unpacker;
  private volatile @Nullable Traffic traffic;

  /** The calls' messages, and what they add up to for each call. */
  public static final class Traffic {
    /** The messages. */
    public final MessageColumns messages;

    /** As {@link BurstTable#bytes}. */
    public final long[] bytes;

    /** As {@link BurstTable#partner}. */
    public final int[] partner;

    /** Takes over the messages and the calls' own sizes; the calls have no partners yet. */
    public Traffic(MessageColumns messages, long[] bytes) {
      this.messages = messages;
      this.bytes = bytes;
      partner = new int[bytes.length];
    }
  }

  /** Takes over the calls' sites. The unpacker is called at most once. */
  public CallColumns(
      List<Site> sites, int[] site, long[] communicators, Supplier<Traffic> unpacker) {
    this.communicators = communicators;
    this.sites = sites;
    this.site = site;
    this.unpacker = unpacker;
  }

  /**
   * A key for a call's communicator, made from its members. It is the same in every run and on
   * every rank. It is 0 where the trace shows no communicator, which Extrae does only for
   * collectives.
   */
  public long communicator(int call) {
    return communicators[call];
  }

  /** The messages, sizes and partners. */
  public Traffic traffic() {
    Traffic known = traffic;
    return known == null ? unpack() : known;
  }

  private synchronized Traffic unpack() {
    Traffic known = traffic;
    if (known == null) {
      known = unpacker.get();
      traffic = known;
    }
    return known;
  }
}
