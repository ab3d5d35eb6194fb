package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.paraver.internal.format.EventTypes;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.TextBuffer;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The packed form of an added record's events, and their text. Each event is its slot and its
 * value, and a 0 ends the record. The counters have the first slots. Three more stand for the rows
 * of events that nearly every burst has.
 */
final class AddedSlots {
  static final int END = 0;

  final int firstStatus;
  final int burstId;
  final int placeholderMark;
  final int cluster;
  final int firstOrigin;

  /** Each new counter with the value 0. */
  final int allZeros;

  /** Each new counter, with the values that follow, each plus 1. */
  final int allValues;

  /** The events that end a burst: the new statuses, and the id if it is new, all with 0. */
  final int closing;

  private final int firstNewCounter;

  /** Each slot's type, as its eight digits. */
  private final long[] typeDigits;

  private final byte[] allZerosText;
  private final byte[] closingText;

  AddedSlots(MergedTypes types) {
    LongArrayList slots = LongArrayList.of(END);
    slots.addElements(slots.size(), types.counterTypes);
    firstNewCounter = counter(types.base.counters().size());
    firstStatus = slots.size();
    Arrays.stream(types.newStatusRuns).mapToLong(EventTypes::status).forEach(slots::add);
    burstId = slots.size();
    slots.add(EventTypes.BURST_ID);
    placeholderMark = slots.size();
    slots.add(types.placeholderMark);
    cluster = slots.size();
    slots.add(EventTypes.CLUSTER);
    firstOrigin = slots.size();
    slots.addElements(slots.size(), types.originTypes);
    allZeros = slots.size();
    allValues = allZeros + 1;
    closing = allZeros + 2;
    typeDigits = slots.longStream().map(type -> DigitCodec.eightDigits((int) type)).toArray();
    allZerosText = zeros(firstNewCounter, firstStatus);
    closingText = zeros(firstStatus, types.baseHasIds() ? burstId : burstId + 1);
  }

  static int counter(int index) {
    return index + 1;
  }

  /** Spells the events of a record, whose first slot is read. */
  void write(int firstSlot, ByteReader in, TextBuffer out) {
    for (int slot = firstSlot; slot != END; slot = (int) in.unsigned()) {
      if (slot < allZeros) {
        out.event(typeDigits[slot], in.unsigned());
      } else if (slot == allValues) {
        for (int counter = firstNewCounter; counter < firstStatus; counter++) {
          out.event(typeDigits[counter], in.unsigned() - 1);
        }
      } else {
        byte[] text = slot == allZeros ? allZerosText : closingText;
        out.append(text, 0, text.length);
      }
    }
  }

  private byte[] zeros(int firstSlot, int endSlot) {
    TextBuffer text = new TextBuffer(0);
    IntStream.range(firstSlot, endSlot).forEach(slot -> text.event(typeDigits[slot], 0));
    return Arrays.copyOf(text.bytes, text.size);
  }
}
