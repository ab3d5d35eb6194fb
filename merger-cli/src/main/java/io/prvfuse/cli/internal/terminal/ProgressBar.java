package io.prvfuse.cli.internal.terminal;

import io.prvfuse.api.Progress;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line on a terminal, drawn again and again: the step, its share, rate and time left. */
final class ProgressBar implements Progress {
  private static final long REDRAW_NS = 200_000_000;
  private static final int CELLS = 24;
  private static final String ERASE_TO_END = "\u001b[K";

  private final PrintStream screen;
  private final LongSupplier clockNs;
  private String step = "";
  private Unit unit = Unit.BYTES;
  private long total;
  private long done;
  private long beginNs;
  private long drawnNs;
  private boolean visible;

  ProgressBar(PrintStream screen, LongSupplier clockNs) {
    this.screen = screen;
    this.clockNs = clockNs;
  }

  @Override
  public synchronized void begin(String step, long total, Unit unit) {
    end();
    this.step = step;
    this.total = total;
    this.unit = unit;
    done = 0;
    beginNs = clockNs.getAsLong();
    drawnNs = beginNs;
  }

  @Override
  public synchronized void advance(long amount) {
    done += amount;
    long nowNs = clockNs.getAsLong();
    if (total > 0 && done > 0 && nowNs - drawnNs >= REDRAW_NS) {
      drawnNs = nowNs;
      visible = true;
      screen.print("\r" + line((nowNs - beginNs) / 1e9) + ERASE_TO_END);
    }
  }

  /** Wipes the line, and draws no more until the next step begins. */
  synchronized void end() {
    total = 0;
    if (visible) {
      visible = false;
      screen.print("\r" + ERASE_TO_END);
    }
  }

  private String line(double seconds) {
    double share = Math.min(1, (double) done / total);
    int filled = (int) (share * CELLS);
    long secondsLeft = (long) Math.ceil(seconds * (1 - share) / share);
    return String.format(
        Locale.ROOT,
        "%-9s [%s%s] %3d %%  %.1f %s/s  %d:%02d left",
        step,
        "#".repeat(filled),
        "-".repeat(CELLS - filled),
        (int) (100 * share),
        (unit == Unit.BYTES ? done / 1e6 : done) / seconds,
        unit == Unit.BYTES ? "MB" : "threads",
        secondsLeft / 60,
        secondsLeft % 60);
  }
}
