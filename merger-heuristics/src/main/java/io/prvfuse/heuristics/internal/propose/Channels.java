package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.internal.columns.BurstColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.heads.Hashes;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the same message in two runs. Messages do not overtake, so the k-th of a channel (peer,
 * direction, tag, communicator) is the same message, provided that both runs use the channel alike.
 * That is checked over the whole thread first, and where it fails, between each two collectives.
 */
final class Channels {
  private final BurstColumns base;
  private final BurstColumns other;

  /** For each of the base's messages, the other run's, or none. */
  final int[] twins;

  /** The same for the channels that the runs use in other ways, whose count may have slipped. */
  final int[] doubtful;

  private final BitSet taken = new BitSet();

  /** One channel's messages in both runs. */
  private record Channel(IntArrayList inBase, IntArrayList inOther) {}

  private Channels(BurstColumns base, BurstColumns other) {
    this.base = base;
    this.other = other;
    twins = ThreadPairs.noPairs(base.messages().size);
    doubtful = twins.clone();
  }

  static Channels of(BurstColumns base, BurstColumns other, List<Stretch> regions) {
    Channels channels = new Channels(base, other);
    int messages = other.messages().size;
    channels.link(new Stretch(0, channels.twins.length, 0, messages), false);
    int fromA = 0;
    int fromB = 0;
    boolean again = Tuning.CHANNELS_BY_REGION && channels.taken.cardinality() < messages;
    for (Stretch region : again ? regions : List.<Stretch>of()) {
      int endA = firstPostedAfter(base.messages(), fromA, region.endA());
      int endB = firstPostedAfter(other.messages(), fromB, region.endB());
      channels.link(new Stretch(fromA, endA, fromB, endB), true);
      fromA = endA;
      fromB = endB;
    }
    return channels;
  }

  private void link(Stretch messages, boolean lastChance) {
    if (messages.shorter() == 0) {
      return;
    }
    Long2ObjectOpenHashMap<Channel> channels = new Long2ObjectOpenHashMap<>();
    for (int message = messages.fromA(); message < messages.endA(); message++) {
      if (twins[message] == ThreadPairs.NONE) {
        channels
            .computeIfAbsent(
                key(base, message), unseen -> new Channel(new IntArrayList(), new IntArrayList()))
            .inBase
            .add(message);
      }
    }
    for (int message = messages.fromB(); message < messages.endB(); message++) {
      Channel channel = taken.get(message) ? null : channels.get(key(other, message));
      if (channel != null) {
        channel.inOther.add(message);
      }
    }
    Int2ObjectOpenHashMap<List<Channel>> bySite = new Int2ObjectOpenHashMap<>();
    for (Channel channel : channels.values()) {
      int site = base.calls.site[base.messages().postCall[channel.inBase.getInt(0)]];
      bySite.computeIfAbsent(site, unseen -> new ArrayList<>()).add(channel);
    }
    bySite.values().forEach(ofSite -> accept(ofSite, lastChance));
  }

  /** Takes the channels whose first message one call site posts. */
  private void accept(List<Channel> channels, boolean lastChance) {
    int all = 0;
    int agreeing = 0;
    boolean longerInBase = false;
    boolean longerInOther = false;
    for (Channel channel : channels) {
      all += channel.inBase.size();
      agreeing += isAlike(channel) ? channel.inBase.size() : 0;
      longerInBase |= channel.inBase.size() > channel.inOther.size();
      longerInOther |= channel.inBase.size() < channel.inOther.size();
    }
    // If some channels gain messages and others lose them, the partners are chosen anew in each
    // run.
    boolean mayHaveSlipped = lastChance && !(longerInBase && longerInOther);
    for (Channel channel : channels) {
      boolean sure = isAlike(channel) && agreeing >= Tuning.AGREEING_CHANNELS * all;
      for (int k = sure || mayHaveSlipped ? equalSizes(channel) - 1 : -1; k >= 0; k--) {
        (sure ? twins : doubtful)[channel.inBase.getInt(k)] = channel.inOther.getInt(k);
        taken.set(channel.inOther.getInt(k));
      }
    }
  }

  /** Whether a channel carries as many messages in both runs, of the same sizes. */
  private boolean isAlike(Channel channel) {
    return channel.inBase.size() == channel.inOther.size()
        && equalSizes(channel) == channel.inBase.size();
  }

  /** The number of messages from a channel's start that have the same size in both runs. */
  private int equalSizes(Channel channel) {
    long[] ours = base.messages().bytes;
    long[] theirs = other.messages().bytes;
    int most = Math.min(channel.inBase.size(), channel.inOther.size());
    int k = 0;
    while (k < most && ours[channel.inBase.getInt(k)] == theirs[channel.inOther.getInt(k)]) {
      k++;
    }
    return k;
  }

  private static long key(BurstColumns bursts, int message) {
    MessageColumns messages = bursts.messages();
    return Hashes.of(
        messages.peer[message] ^ bursts.calls.communicator(messages.postCall[message]),
        2 * messages.tag[message] + (messages.sent[message] ? 1 : 0));
  }

  private static int firstPostedAfter(MessageColumns messages, int from, int call) {
    int message = from;
    while (message < messages.size && messages.postCall[message] <= call) {
      message++;
    }
    return message;
  }
}
