package io.prvfuse.paraver.internal.tape;

import io.prvfuse.api.internal.BlockStore;
import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.bursts.Messages;
import io.prvfuse.paraver.internal.format.Header;
import java.util.List;
import java.util.function.Supplier;

/** One thread's tape of messages, which is unpacked only if somebody asks for them. */
public final class PackedMessages implements Supplier<Messages> {
  private final List<byte[]> blocks;
  private final int count;
  private final Header header;

  /** Fetches the tape's bytes at once, so that {@link #get} still works after the run is closed. */
  public PackedMessages(Tape tape, BlockStore store, Header header) {
    blocks = tape.blocks.stream().map(store::get).toList();
    count = (int) tape.counts.messages;
    this.header = header;
  }

  @Override
  public Messages get() {
    Messages messages = new Messages(count);
    long unitNs = header.unitNs();
    long clock = 0;
    for (byte[] block : blocks) {
      for (ByteReader in = new ByteReader(block); in.hasMore(); ) {
        long code = in.unsigned();
        clock += in.signed() * unitNs;
        if (code == TapeSegment.SEND) {
          messages.send(clock, header.key((int) in.unsigned()), in.unsigned(), in.signed());
        } else if (code == TapeSegment.RECEIVE) {
          long sent = clock + in.signed() * unitNs;
          long received = clock + in.signed() * unitNs;
          long peer = header.key((int) in.unsigned());
          messages.receive(clock, sent, received, peer, in.unsigned(), in.signed());
        }
      }
    }
    return messages;
  }
}
