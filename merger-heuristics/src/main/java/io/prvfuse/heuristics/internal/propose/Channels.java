package io.prvfuse.heuristics.internal.propose;

import io.prvfuse.api.internal.columns.CallColumns;
import io.prvfuse.api.internal.columns.MessageColumns;
import io.prvfuse.heuristics.internal.align.Stretch;
import io.prvfuse.heuristics.internal.pairs.ThreadPairs;
import io.prvfuse.heuristics.internal.tuning.Tuning;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the same message in two runs. Messages do not overtake, so the k-th of a channel (peer,
 * direction, tag, communicator) is the same message, provided that both runs use the channel alike.
 * That is checked over the whole thread first, and where it fails, between each two aligned
 * collectives.
 */
public final class Channels {

  /** For each of the base's messages, the other run's, or {@link ThreadPairs#NONE}. */
  final int[] twin;

  /** Messages whose channel is longer in one run, so that the count may have slipped. */
  private final BitSet doubtful = new BitSet();

  private final MessageColumns base;
  private final MessageColumns other;
  private final ThreadPlaces places;
  private final BitSet taken = new BitSet();

  /** One channel's messages in both runs. */
  private static final class Channel {
    final IntArrayList inBase = new IntArrayList();
    final IntArrayList inOther = new IntArrayList();
    int equalSizes = -1;
  }

  /** The channels that one call site uses. */
  private static final class Group {
    int messages;
    int agreeing;
    boolean longerInBase;
    boolean longerInOther;
  }

  public Channels(ThreadPlaces places, List<Stretch> stretches) {
    this.places = places;
    base = places.base.messages();
    other = places.other.messages();
    twin = ThreadPairs.noPairs(base.size);
    link(0, base.size, 0, other.size, false);
    int fromA = 0;
    int fromB = 0;
    for (int i = 0; i < stretches.size() && taken.nextClearBit(fromB) < other.size; i++) {
      int endA = firstPostedAfter(base, fromA, stretches.get(i).endA());
      int endB = firstPostedAfter(other, fromB, stretches.get(i).endB());
      link(fromA, endA, fromB, endB, true);
      fromA = endA;
      fromB = endB;
    }
  }

  public boolean isSure(int message) {
    return twin[message] != ThreadPairs.NONE && !doubtful.get(message);
  }

  private void link(int fromA, int endA, int fromB, int endB, boolean lastChance) {
    if (fromA == endA || fromB == endB) {
      return;
    }
    Long2ObjectOpenHashMap<Channel> channels = new Long2ObjectOpenHashMap<>();
    for (int message = fromA; message < endA; message++) {
      if (twin[message] == ThreadPairs.NONE) {
        channels
            .computeIfAbsent(key(places.base.calls, base, message), unseen -> new Channel())
            .inBase
            .add(message);
      }
    }
    for (int message = fromB; message < endB; message++) {
      Channel channel =
          taken.get(message) ? null : channels.get(key(places.other.calls, other, message));
      if (channel != null) {
        channel.inOther.add(message);
      }
    }
    Long2ObjectOpenHashMap<Group> groups = new Long2ObjectOpenHashMap<>();
    for (Channel channel : channels.values()) {
      Group group = groups.computeIfAbsent(groupKey(channel), unseen -> new Group());
      group.messages += channel.inBase.size();
      group.agreeing += agrees(channel) ? channel.inBase.size() : 0;
      group.longerInBase |= channel.inBase.size() > channel.inOther.size();
      group.longerInOther |= channel.inBase.size() < channel.inOther.size();
    }
    for (Channel channel : channels.values()) {
      Group group = groups.get(groupKey(channel));
      if (agrees(channel) && group.agreeing >= Tuning.AGREEING_CHANNELS * group.messages) {
        accept(channel, false);
      } else if (lastChance && !(group.longerInBase && group.longerInOther)) {
        accept(channel, true);
      }
    }
  }

  private void accept(Channel channel, boolean inDoubt) {
    for (int k = 0; k < equalSizes(channel); k++) {
      twin[channel.inBase.getInt(k)] = channel.inOther.getInt(k);
      taken.set(channel.inOther.getInt(k));
      doubtful.set(channel.inBase.getInt(k), inDoubt);
    }
  }

  private boolean agrees(Channel channel) {
    return channel.inBase.size() == channel.inOther.size()
        && equalSizes(channel) == channel.inBase.size();
  }

  /** The number of messages from the channel's start that have the same size in both runs. */
  private int equalSizes(Channel channel) {
    if (channel.equalSizes < 0) {
      int most = Math.min(channel.inBase.size(), channel.inOther.size());
      int k = 0;
      while (k < most
          && base.bytes[channel.inBase.getInt(k)] == other.bytes[channel.inOther.getInt(k)]) {
        k++;
      }
      channel.equalSizes = k;
    }
    return channel.equalSizes;
  }

  private long groupKey(Channel channel) {
    return places.baseKeys[base.postCall[channel.inBase.getInt(0)]];
  }

  private static long key(CallColumns calls, MessageColumns messages, int message) {
    return Hashes.of(
        messages.peer[message] ^ calls.communicator(messages.postCall[message]),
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
