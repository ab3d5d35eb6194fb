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

  // Propose: the kinds of structure that name a pair.

  /** Threads that make the same calls with the same messages pair by position. */
  public static final boolean BY_POSITION = rule("by-position");

  /** The burst after a message's call pairs with the burst after the same message. */
  public static final boolean BY_MESSAGE = rule("by-message");

  /** So does the burst before it, which serves where the call before a burst has no message. */
  public static final boolean BY_NEXT_MESSAGE = rule("by-next-message");

  /** A channel that is longer in one run may have slipped, but it still names a candidate. */
  public static final boolean BY_UNEVEN_CHANNEL = rule("by-uneven-channel");

  /** The alignment of the two threads' calls names a candidate. */
  public static final boolean BY_ALIGNMENT = rule("by-alignment");

  /** The counters search the bursts of a site on one thread. */
  public static final boolean BY_SITE_ORDER = rule("by-site-order");

  /** The bursts of a site whose work moved are gathered from all threads. */
  public static final boolean ACROSS_THREADS = rule("across-threads");

  /** The neighbours of a burst that a search found follow it. */
  public static final boolean BY_NEIGHBOUR = rule("by-neighbour");

  /** This share of a call's channels must agree, since a few among many may do so by chance. */
  public static final double AGREEING_CHANNELS = rule("agreeing-channels", 0.8, 0);

  /** Collectives are aligned first, which keeps one region's trouble out of the next. */
  public static final boolean CUT_AT_COLLECTIVES = rule("cut-at-collectives");

  /** Collectives near a gap may be paired wrongly, so a cut needs this many sound ones each way. */
  public static final int SURE_NEIGHBOURS = (int) rule("sure-neighbours", 2, 0);

  /** Where messages pair this share of a stretch out of order, aligning it would only add cost. */
  public static final double MOSTLY_MESSAGES = rule("mostly-messages", 0.7, 2);

  /** Messages are out of order if this share of their pairs steps back. */
  public static final double STEPS_BACK = 0.02;

  // Points for the structure of a pair.

  /** For each of the two calls that is the same. */
  public static final int SAME_CALL = 4;

  /** For each call with the same message size, and for the same partners. */
  public static final int SAME_DETAIL = 2;

  /**
   * For a like duration. Like or unlike work counts double, for or against, as it is less noisy.
   */
  public static final int ALIKE_SIZE = 4;

  /**
   * A sure message outweighs a call that differs, because polling decides which call comes next.
   */
  public static final int SURE_MESSAGE = (int) rule("sure-message", 12, 0);

  /**
   * Where this share of a stretch aligns with equal messages, an uneven channel has merely slipped.
   */
  public static final double ORDERLY_SHARE = rule("orderly", 0.9, 2);

  /** A doubtful candidate needs as much as the same place alone gives, or is better left out. */
  public static final int LEAST_POINTS = (int) rule("least-points", 2 * SAME_CALL, -100);

  /** A gap in the alignment costs this, and 1 for each burst, so extra calls stay together. */
  public static final int GAP_OPENING = (int) rule("gap-opening", 10, 0);

  /** Work within this factor is alike. The band is wide, so it cannot make the counts agree. */
  public static final double ALIKE_WORK = rule("alike-work", 1.25, 0);

  /** A burst with more instructions than this does work of its own, beyond the calls around it. */
  public static final long LARGE_WORK = 6400;

  /** With no counter of work, a burst must last this many times as long as a short one instead. */
  public static final int LONG_BURST = 8;

  // Score and judge: what the counters say.

  /** Reading the counters takes a few instructions more or less. */
  public static final long JITTER_COUNTS = 64;

  /**
   * Where the instructions agree this well, the other counters of work agree within about 0.5 %.
   */
  public static final double SAME_SHARE = 0.003;

  /**
   * Branches, loads or stores may also differ by this share of the instructions that they are
   * among.
   */
  public static final double SHARE_OF_INSTRUCTIONS = rule("share-of-instructions", 0.001, 0);

  /** A thread's learnt jitter may grow to this. Beyond it, a difference is other work. */
  public static final long MOST_JITTER = (long) rule("learnt-jitter", 1000, 0);

  /** The same for the learnt share of the value. */
  public static final double MOST_SHARE = rule("learnt-share", 0.01, 0);

  /** A jitter above this share of the short bursts would let any two of them agree. */
  public static final double JITTER_OF_BURST = rule("jitter-of-burst", 0.15, 1e9);

  /** Three standard deviations of normal noise, in median absolute differences. */
  public static final double MEDIANS = 4.5;

  /** Interrupts add about this share to a long burst, even where the pairs show no noise. */
  public static final double LEAST_NOISE = 5e-6;

  /** A counter of work that scatters by more than this is not noisy, but shows other work. */
  public static final double MOST_NOISE = rule("most-noise", 0.08, 1e9);

  /** A counter whose whole distribution is off by this factor is broken. */
  public static final double BROKEN_FACTOR = rule("broken-counter", 1.5, 1e9);

  /** Bursts that differ by this share do plainly other work, and not just some allocation more. */
  public static final double OTHER_WORK = rule("other-work", 0.02, 0);

  // Judge: what luck can do.

  /** Of a search's finds, luck may be expected to have made this share. */
  public static final double MOST_LUCK = rule("search-luck", 0.01, 1e9);

  /** A find is confirmed only if it scores this many times as high as its best rival. */
  public static final double RIVAL_FACTOR = rule("rival", 8, 1);

  /** At a site of mostly other work, agreement must be this many times as common as by luck. */
  public static final double BEYOND_LUCK = rule("structure-luck", 20, 0);

  /**
   * Even there, a pair within this part of the tolerance stays confirmed, as luck seldom gets so
   * near.
   */
  public static final double WELL_WITHIN = rule("well-within", 0.05, 0);

  /**
   * Where this share of a site's bursts is confirmed, a closer stranger does not displace a pair.
   */
  public static final double SOUND_SHARE = rule("sound-site", 0.9, 2);

  /** The pairs within this many tolerances are the near misses, by which luck is counted. */
  public static final double NEAR_MISS = 5;

  /** Neither noise nor luck can be measured on fewer bursts. */
  public static final int FEWEST_SAMPLES = 3;

  /** The tolerance widens only if this many pairs show the need. */
  public static final int FEWEST_FOR_TOLERANCE = 8;

  // The window of a search.

  /** A search tries the shift at which most bursts fit, for traces that were cut at other times. */
  public static final boolean SHIFTED_ORDER = rule("shifted-order");

  /** It also tries to stay between two collectives, for tasks that recur in every iteration. */
  public static final boolean WITHIN_REGION = rule("within-region");

  /** A wider window holds more rivals, so it must find this many times as much. */
  public static final double WORTH_WIDENING = rule("narrow-window", 1.25, 1);

  /**
   * Equal outliers that lie far apart among pairs that hold are interruptions, and not one task.
   */
  public static final int MOST_PASSED = (int) rule("most-passed", 16, 1e9);

  /** The bursts that one window does not suit get up to this many searches in all. */
  public static final int SEARCHES = (int) rule("search-again", 3, 1);

  // Bounds on time and memory.

  /** The bursts from which a distribution is learnt. */
  public static final int SAMPLE = 512;

  /** The bursts on which a search tries its windows. */
  public static final int PILOT = 64;

  /** Each window that a pilot tries is this many times as wide as the last. */
  public static final int WIDENING = 8;

  /** The most places to each side that a search looks at. */
  public static final int WIDEST_SEARCH = 4096;

  /** A site is gathered from all threads only if this share of the compute time is at stake. */
  public static final double LEAST_MOVED = 0.001;

  /** The largest leftovers of a site that are compared across threads before it is gathered. */
  public static final int LARGEST_LEFTOVERS = 16;

  /** The most bursts that are gathered at once, of both runs together. */
  public static final int MOST_GATHERED = 2_000_000;

  /** Two stretches are aligned exactly if the product of their lengths is at most this. */
  public static final int EXACT_CELLS = 1 << 17;

  /** Longer ones are aligned in windows of this many bursts. */
  public static final int ALIGNED_WINDOW = 96;

  /** The comparisons that the aligner may spend for each burst on finding its way back. */
  public static final int WAY_BACK_STEPS = 64;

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
