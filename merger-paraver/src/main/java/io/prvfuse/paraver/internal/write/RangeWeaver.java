package io.prvfuse.paraver.internal.write;

import io.prvfuse.api.internal.ByteReader;
import io.prvfuse.api.internal.merged.Manifest;
import io.prvfuse.paraver.internal.bursts.ParaverRun;
import io.prvfuse.paraver.internal.scan.TextSpan;
import io.prvfuse.paraver.internal.text.Chunk;
import io.prvfuse.paraver.internal.text.DigitCodec;
import io.prvfuse.paraver.internal.text.FieldCursor;
import io.prvfuse.paraver.internal.text.TextBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Copies one range of the base, and puts each added record before the first state or event that is
 * not earlier. Paraver shows the first of two values at one time, so a fused value hides the 0 that
 * Extrae writes at a change of set. Blank lines, white space at a line's end and an earlier merge's
 * manifest are left out.
 */
final class RangeWeaver {
  /** A base that is not in time order can draw all added records into one range. */
  private static final int MOST_BYTES_AT_ONCE = 16 << 20;

  final Chunk text;

  private final ParaverRun base;
  private final BaseText.Range range;
  private final AddedEventQueue added;
  private final byte[] manifest;
  private final boolean untidy;
  private boolean manifestDue;
  private int copied;

  // The line that the scan's steps have led to: its span, its time, and where it begins.
  private ByteReader steps = new ByteReader(new byte[0]);
  private int nextSpan;
  private int nextSpanAt;
  private long stepTime = -1;
  private int stepAt;

  RangeWeaver(
      ParaverRun base, BaseText.Range range, Chunk text, AddedEventQueue added, byte[] manifest) {
    this.base = base;
    this.range = range;
    this.text = text;
    this.added = added;
    this.manifest = manifest;
    untidy =
        base.spans().subList(range.firstSpan(), range.endSpan()).stream()
            .anyMatch(TextSpan::untidy);
    manifestDue = range.preambleEnd() >= 0;
    nextSpan = range.firstSpan();
  }

  /** Writes the range, or as much of the rest as is held at once. Tells whether it is finished. */
  boolean weave(TextBuffer out) {
    while (added.nextTime() != Long.MAX_VALUE) {
      if (out.size >= MOST_BYTES_AT_ONCE) {
        return false;
      }
      weaveNext(out);
    }
    copyUpTo(text.length, out);
    return true;
  }

  private void weaveNext(TextBuffer out) {
    if (stepTime < added.nextTime()) {
      do {
        step();
      } while (stepTime < added.nextTime());
      copyUpTo(stepAt, out);
    }
    added.writeNext(out);
  }

  private void step() {
    if (steps.hasMore()) {
      stepTime += steps.unsigned();
      stepAt += (int) steps.unsigned();
    } else if (nextSpan < range.endSpan()) {
      stepTime = -1;
      stepAt = nextSpanAt;
      nextSpanAt += base.spans().get(nextSpan).length();
      steps = base.steps(nextSpan++);
    } else {
      stepTime = Long.MAX_VALUE;
      stepAt = text.length;
    }
  }

  private void copyUpTo(int end, TextBuffer out) {
    if (manifestDue) {
      // Comments may only follow the communicators.
      manifestDue = false;
      copyUpTo(range.preambleEnd(), out);
      out.append(manifest, 0, manifest.length);
    }
    if (untidy) {
      while (copied < end) {
        copyTidied(out);
      }
    } else {
      out.append(text.bytes, copied, end);
      copied = end;
    }
  }

  private void copyTidied(TextBuffer out) {
    byte[] bytes = text.bytes;
    int start = copied;
    int end = DigitCodec.lineFeed(bytes, start);
    copied = end + 1;
    while (end > start && FieldCursor.isSpace(bytes[end - 1])) {
      end--;
    }
    boolean oldManifest =
        bytes[start] == '#'
            && Manifest.owns(new String(bytes, start, end - start, StandardCharsets.UTF_8));
    if (end > start && !oldManifest) {
      out.append(bytes, start, end);
      out.endLine();
    }
  }
}
