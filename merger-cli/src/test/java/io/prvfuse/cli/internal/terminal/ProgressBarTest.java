package io.prvfuse.cli.internal.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import io.prvfuse.api.Progress;
import io.prvfuse.cli.internal.option.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ProgressBarTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final AtomicLong nowNs = new AtomicLong();
  private final ProgressBar bar = new ProgressBar(new PrintStream(screen), nowNs::get);

  @Test
  void showsShareRateAndTimeLeftAndWipesItself() {
    bar.begin("reading", 2_000_000_000, Progress.Unit.BYTES);
    nowNs.set(25_000_000_000L);
    bar.advance(500_000_000);
    bar.end();

    assertThat(screen)
        .hasToString(
            "\rreading   [######------------------]  25 %  20.0 MB/s  1:15 left\u001b[K\r\u001b[K");
  }

  @Test
  void quickStepDrawsNothing() {
    bar.begin("reading", 100, Progress.Unit.BYTES);
    bar.advance(100);
    bar.end();

    assertThat(screen.size()).isZero();
  }

  @Test
  void logAndQuietGetNoBar() {
    Terminal interactive = new Terminal(screen, screen, true);
    ReadOptions quiet = CommandLine.populateCommand(new ReadOptions(), "--quiet");

    assertThat(new ReadOptions().workspace(null, interactive).progress())
        .isInstanceOf(ProgressBar.class);
    assertThat(quiet.workspace(null, interactive).progress()).isSameAs(Progress.NONE);
    assertThat(new Terminal(screen, screen, false).progress()).isSameAs(Progress.NONE);
  }
}
