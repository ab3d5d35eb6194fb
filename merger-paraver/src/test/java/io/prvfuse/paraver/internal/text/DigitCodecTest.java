package io.prvfuse.paraver.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The word-at-a-time code agrees with the JDK. */
class DigitCodecTest {
  @Property(seed = "1")
  void numbersOfEveryLengthAreRead(@ForAll long bits, @ForAll @IntRange(max = 63) int shift) {
    long number = bits >>> shift;
    FieldCursor fields = new FieldCursor();
    String line = ":" + Long.toUnsignedString(number) + "\n";
    fields.bytes =
        Arrays.copyOf(line.getBytes(StandardCharsets.US_ASCII), line.length() + Chunk.PADDING);
    assertThat(fields.next()).isEqualTo(number);
    assertThat(fields.endLine()).isEqualTo(line.length());
  }

  @Property(seed = "2")
  void numbersOfEveryLengthAreWritten(
      @ForAll long bits, @ForAll @IntRange(min = 1, max = 63) int shift) {
    TextBuffer text = new TextBuffer(0);
    text.event(DigitCodec.eightDigits(42000050), bits >>> shift);
    assertThat(new String(text.bytes, 0, text.size, StandardCharsets.US_ASCII))
        .isEqualTo(":42000050:" + (bits >>> shift));
  }
}
