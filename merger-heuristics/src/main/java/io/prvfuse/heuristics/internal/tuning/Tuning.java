package io.prvfuse.heuristics.internal.tuning;

import java.util.ArrayList;
import java.util.List;

/**
 * Every constant of the default matcher, with its reason. One that is made by {@code rule} can be
 * switched off for a whole process, which is how the benchmark measures what it is worth. The
 * others are units, bounds on cost, or points that mean something only beside each other.
 */
public final class Tuning {
  /** The system property that names the one rule to switch off. It is for the benchmark alone. */
  public static final String SWITCHED_OFF = "prvfuse.switchedOff";

  private static final List<String> RULES = new ArrayList<>();

  // Propose.

  /** A rare call cuts a loop if it falls at the same iterations in both runs. */
  public static final boolean KEEPS_STEP = rule("keeps-step");

  /** It also does if it opens or closes each round of the loop around that one. */
  public static final boolean OUTER_LOOP = rule("outer-loop");

  /**
   * A call this many times rarer than the commonest may be a stray one, which says nothing of it.
   */
  public static final int STRAY_FACTOR = (int) rule("interleaved-calls", 8, 0);

  /**
   * The head before a message's call is a candidate too, since the call before it may have none.
   */
  public static final boolean BEFORE_MESSAGE = rule("before-message");

  /** A channel that differs over the whole thread may still agree between two collectives. */
  public static final boolean CHANNELS_BY_REGION = rule("channels-by-region");

  /** A channel that is longer in one run may have slipped, but it still names a candidate. */
  public static final boolean UNEVEN_CHANNELS = rule("uneven-channels");

  /** This share of a call's channels must agree, since a few among many may do so by chance. */
  public static final double AGREEING_CHANNELS = rule("agreeing-channels", 0.8, 0);

  /** Where this share of a region aligns with equal messages, the whole alignment is believed. */
  public static final double ORDERLY_SHARE = rule("orderly", 0.9, 2);

  /** The neighbours of a head that a search found follow it. */
  public static final boolean BY_NEIGHBOUR = rule("by-neighbour");

  /** The heads of a site whose work moved are gathered from all threads. */
  public static final boolean ACROSS_THREADS = rule("across-threads");

  /** A search tries the shift at which most heads fit, for traces that were cut at other times. */
  public static final boolean SHIFTED_ORDER = rule("shifted-order");

  /** It also tries to stay between two collectives, for tasks that recur in every step. */
  public static final boolean WITHIN_REGION = rule("within-region");

  /** Equal message sizes speak for a candidate, as far as they vary at its site. */
  public static final boolean SIZES_IN_SEARCH = rule("sizes-in-search");

  /** Where this share of a site's pairs is close, a closer stranger displaces none that agrees. */
  public static final double SOUND_SHARE = rule("sound-site", 0.25, 2);

  /**
   * Equal outliers that lie far apart among pairs that hold are interruptions, and not one task.
   */
  public static final int MOST_PASSED = (int) rule("most-passed", 16, 1e9);

  /** A wider window holds more rivals, so it must find this many times as much. */
  public static final double WORTH_WIDENING = rule("narrow-window", 1.25, 1);

  /** The most searches for the heads of one site. */
  public static final int SEARCHES = (int) rule("search-again", 3, 1);

  // Score, in bits. The first four are priors, beside 0 for the alignment.

  /** The same message outweighs a call that differs, because polling decides the next call. */
  public static final int AFTER_MESSAGE = 12;

  /** A find has beaten luck already, so it starts level with the surest structure. */
  public static final int FOUND = AFTER_MESSAGE;

  /** Enough to win where the alignment's head is just as alike. */
  public static final int AFTER_FIND = 4;

  /** The order in which tasks were issued, against the pairs that a thread made on its own. */
  public static final int ISSUED_IN_ORDER = 4;

  /** For each of the two calls that is the same. */
  public static final int SAME_CALL = 4;

  /** For each call with the same message size, and for the same partners. */
  public static final int SAME_DETAIL = 2;

  /** For like work, and against work that is off by a factor of two. */
  public static final int ALIKE_WORK = 8;

  /** For a like duration, which is noisier. */
  public static final int ALIKE_TIME = 4;

  /** A doubtful candidate needs as much as the same site alone gives, or is better left out. */
  public static final int LEAST_BITS = (int) rule("least-bits", 2 * SAME_CALL, -100);

  /** A gap in the alignment costs this, and 1 for each head, so extra calls stay together. */
  public static final int GAP_OPENING = 10;

  /** Work within this factor is alike. The band is wide, so it cannot make the counts agree. */
  public static final double ALIKE_FACTOR = 1.25;

  /** A head with more instructions than this does work of its own, beyond the calls around it. */
  public static final long LARGE_WORK = 6400;

  /** With no counter of work, a head must last this many times as long as a short one instead. */
  public static final int LONG_HEAD = 8;

  // Judge: how well counters repeat.

  /** Branches, loads or stores may also differ by this share of the instructions around them. */
  public static final double SHARE_OF_INSTRUCTIONS = rule("share-of-instructions", 0.001, 0);

  /** A learnt jitter may grow to this many counts. Beyond it, a difference is other work. */
  public static final double MOST_JITTER = rule("learnt-jitter", 1000, 0);

  /** A jitter above this share of the short heads would let any two of them agree. */
  public static final double JITTER_OF_HEAD = rule("jitter-of-head", 0.15, 1e9);

  /** A learnt share of the value may grow to this. */
  public static final double MOST_SHARE = rule("learnt-share", 0.01, 0);

  /** The tolerance widens only if this many pairs show the need. */
  public static final int FEWEST_FOR_TOLERANCE = 8;

  /** Three standard deviations of normal noise, in median absolute differences. */
  public static final double MEDIANS = 4.5;

  /** Interrupts add about this share to a long head, even where the pairs show no noise. */
  public static final double LEAST_NOISE = 5e-6;

  /** A counter that is off by up to this share, while another one agrees, is noisy. */
  public static final double MOST_NOISE = rule("noisy-counter", 0.1, 0);

  /** What holds for more than this share of the work is no exception. */
  public static final double OFTEN = 0.25;

  /** A counter whose whole distribution is off by this factor is broken. */
  public static final double BROKEN_FACTOR = rule("broken-counter", 1.5, 1e9);

  /** Neither a factor, a distribution nor luck can be measured on fewer heads. */
  public static final int FEWEST_SAMPLES = 3;

  // Judge: what luck can do.

  /** Heads that differ by this share do plainly other work, and not just some allocation more. */
  public static final double OTHER_WORK = 0.02;

  /** A head within this many tolerances is a near miss, even if it is short. */
  public static final int NEAR_MISS = 3;

  /** The false discovery rate up to which a search may displace the structure. */
  public static final double MOST_LUCK_OF_SEARCH = rule("search-luck", 0.015, 1e9);

  /** The rate up to which the structure's pairs are confirmed. It needs less from the counters. */
  public static final double MOST_LUCK_OF_STRUCTURE = rule("structure-luck", 0.05, 1e9);

  /** Unless more than this share of the decoys does other work, the counters say nothing. */
  public static final double TELLING_DECOYS = rule("telling-decoys", 0.25, 0);

  /** A find is confirmed only if the chance that a rival is right is at most this. */
  public static final double MOST_MIXED_UP = rule("rival", 0.11, 1);

  // Bounds on time and memory.

  /** The heads from which a distribution is learnt. */
  public static final int SAMPLE = 512;

  /** The structure's pairs of one site and size that are compared with decoys. */
  public static final int JUDGED_SAMPLE = 256;

  /** The values of that sample by which its density near a head is measured. */
  public static final int NEAREST_VALUES = 16;

  /** The decoys for each of those pairs. */
  public static final int DECOYS = 6;

  /** The heads on which a search tries its windows. */
  public static final int PILOT = 64;

  /** The heads on which it measures its luck. */
  public static final int SEARCH_SAMPLE = 4096;

  /** Each window that a pilot tries is this many times as wide as the last. */
  public static final int WIDENING = 8;

  /** The most places to each side that a search looks at. */
  public static final int WIDEST_SEARCH = 4096;

  /** A candidate that scores this many times lower than the best is not worth a row. */
  public static final int RUNNER_UP = 16;

  /** A site is gathered from all threads only if this share of the compute time is at stake. */
  public static final double LEAST_MOVED = 0.001;

  /** The largest leftovers of a site that are compared across threads before it is gathered. */
  public static final int LARGEST_LEFTOVERS = 16;

  /** The most heads that are gathered at once, of both runs together. */
  public static final int MOST_GATHERED = 2_000_000;

  /** How often rare calls may cut a stretch within a stretch. */
  public static final int DEEPEST_CUT = (int) rule("rare-calls", 24, 0);

  /** A stretch is aligned exactly if the product of its two lengths is at most this. */
  public static final int EXACT_CELLS = 1 << 17;

  /** A longer one is aligned in windows of this many heads. */
  public static final int ALIGNED_WINDOW = 96;

  private Tuning() {}

  /** The names of the rules that can be switched off. */
  public static List<String> rules() {
    return List.copyOf(RULES);
  }

  private static boolean rule(String name) {
    return rule(name, 1, 0) == 1;
  }

  private static double rule(String name, double value, double whenOff) {
    RULES.add(name);
    return name.equals(System.getProperty(SWITCHED_OFF)) ? whenOff : value;
  }
}
