package io.prvfuse.heuristics.internal.fuse;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.internal.columns.PieceColumns;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A part is written as pieces: a function or - for overhead, + if a sample cut it, and a time. */
class PieceMapTest {
  private static final long NONE = BurstTable.MISSING;

  @Test
  void sameRegionsGoPieceByPieceWhateverTheTimes() {
    assertThat(copy("a1 -1 b9", "a9 -5 b1", 10, 20, 30)).containsExactly(10, 20, 30);
  }

  @Test
  void otherFunctionsAreSpread() {
    assertThat(copy("a1 b3", "b3 a1", 30, 10)).containsExactly(10, 30);
  }

  @Test
  void workGoesToWorkAndOverheadToOverhead() {
    assertThat(copy("a1 -1 b1 -3", "-5 a1", 8, 100)).containsExactly(50, 2, 50, 6);
    assertThat(copy("a1 -1 a1", "a2", 100)).containsExactly(50, NONE, 50);
    assertThat(copy("a2", "a1 -1 a1", 40, 999, 60)).containsExactly(100);
  }

  @Test
  void samplesAtOtherPointsAreSpreadWithinTheirRegion() {
    assertThat(copy("a1 a+3 b1", "a3 a+1 b7", 30, 10, 5)).containsExactly(10, 30, 5);
  }

  @Test
  void samplesAtTheSamePointsGoPieceByPiece() {
    assertThat(copy("a1 a+3", "a1 a+3", 30, 10)).containsExactly(30, 10);
  }

  @Test
  void spreadKeepsAnyTotalExactly() {
    for (long total : new long[] {0, 1, 100, (1L << 53) + 1, Long.MAX_VALUE}) {
      for (String base : List.of("a1 a+1 a+1 a+4", "a0 a+0", "a3 a+0 a+0")) {
        long[] shares = copy(base, "a5", total);
        assertThat(Arrays.stream(shares).sum()).isEqualTo(total);
        assertThat(Arrays.stream(shares)).allMatch(share -> share >= 0);
      }
    }
  }

  private static long[] copy(String base, String source, long... values) {
    PieceColumns ours = pieces(base);
    PieceMap map = new PieceMap(ours, new long[0], pieces(source), new long[0]);
    map.link(0, ours.size, 0, values.length);
    long[] column = new long[ours.size];
    Arrays.fill(column, NONE);
    map.copy(values, column);
    return column;
  }

  private static PieceColumns pieces(String part) {
    String[] words = part.split(" ");
    List<String> functions = List.of("-", "a", "b");
    PieceColumns pieces = new PieceColumns(words.length, 0, functions);
    pieces.size = words.length;
    for (int i = 0; i < words.length; i++) {
      boolean useful = !words[i].startsWith("-");
      pieces.function[i] = functions.indexOf(words[i].substring(0, 1));
      pieces.endNs[i] = Long.parseLong(words[i].substring(1));
      pieces.usefulNs[i] = useful ? pieces.endNs[i] : 0;
      pieces.flags[i] =
          (byte)
              ((useful ? PieceColumns.USEFUL : 0)
                  | (words[i].contains("+") ? PieceColumns.CONTINUES_STATE : 0));
    }
    return pieces;
  }
}
