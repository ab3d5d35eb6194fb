package io.prvfuse.cli.internal.option;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.RankRange;
import io.prvfuse.api.Run;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Which bursts a table or a statistic takes. */
public final class SelectionOptions {
  @Option(
      names = "--min-duration",
      paramLabel = "TIME",
      converter = Nanoseconds.class,
      description = "Leave out bursts shorter than this, such as 10us (ns, us, ms or s).")
  private long minDurationNs;

  @Option(
      names = "--ranks",
      paramLabel = "FIRST-LAST",
      converter = Ranks.class,
      description = "Take only these ranks, counted from 1 as in Paraver, such as 1-128.")
  private RankRange ranks = RankRange.ALL;

  @Mixin public WindowOptions window = new WindowOptions();

  public long minDurationNs() {
    return minDurationNs;
  }

  public RankRange ranks() {
    return ranks;
  }

  /** Refuses a range that lies wholly beyond the run, since its result would be empty. */
  public void check(Run run) {
    window.check(run);
    if (ranks.first() > Math.max(1, run.ranks())) {
      throw new PrvfuseException(
          run.path(),
          "there are " + run.ranks() + " ranks, and --ranks begins at " + ranks.first() + ".",
          "Choose ranks from 1 to " + run.ranks() + ".");
    }
  }

  /** Reads a time with its unit. */
  public static final class Nanoseconds implements ITypeConverter<Long> {
    private static final Pattern TIME =
        Pattern.compile("(\\d*\\.?\\d+(?:e[-+]?\\d\\d?)?) *([nuµμm]?)s");

    @Override
    public Long convert(String text) {
      String typed = text.strip().toLowerCase(Locale.ROOT);
      Matcher time = TIME.matcher(typed.equals("0") ? "0s" : typed);
      if (!time.matches()) {
        throw new TypeConversionException(
            "'" + text + "' is not a time with its unit, such as 500ns, 10us, 1.5ms or 2s");
      }
      int zeros =
          switch (time.group(2)) {
            case "n" -> 0;
            case "m" -> 6;
            case "" -> 9;
            default -> 3;
          };
      return new BigDecimal(time.group(1))
          .movePointRight(zeros)
          .setScale(0, RoundingMode.CEILING)
          .min(BigDecimal.valueOf(Long.MAX_VALUE))
          .longValueExact();
    }
  }

  /** Reads {@code 5}, {@code 1-128} or {@code 129-}. */
  static final class Ranks implements ITypeConverter<RankRange> {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})( *[-–] *(\\d{1,9})?)?");

    @Override
    public RankRange convert(String text) {
      Matcher range = RANGE.matcher(text.strip());
      if (!range.matches()) {
        throw new TypeConversionException("'" + text + "' is not a rank or a range such as 1-128");
      }
      int first = Integer.parseInt(range.group(1));
      int openEnd = range.group(2) == null ? first : Integer.MAX_VALUE;
      try {
        return new RankRange(
            first, range.group(3) == null ? openEnd : Integer.parseInt(range.group(3)));
      } catch (IllegalArgumentException empty) {
        throw new TypeConversionException(empty.getMessage());
      }
    }
  }
}
