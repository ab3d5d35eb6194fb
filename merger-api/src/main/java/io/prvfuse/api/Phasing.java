package io.prvfuse.api;

import java.util.List;

/** Tells the phase of each head of one run, for the outputs that show it. It is thread-safe. */
public interface Phasing {
  /** Stands for a head that is too short to judge, or has no counts. */
  int NONE = 0;

  /** The phases' names, from that of phase 1 on. */
  List<String> names();

  /** For each of a thread's bursts, the number of its head's phase, or {@link #NONE}. */
  int[] ofHeads(BurstTable bursts);
}
