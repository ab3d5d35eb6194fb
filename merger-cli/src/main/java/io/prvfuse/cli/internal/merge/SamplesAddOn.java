package io.prvfuse.cli.internal.merge;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Outputs;
import io.prvfuse.api.Run;
import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.cli.internal.option.UsageException;
import io.prvfuse.cli.internal.terminal.Terminal;
import io.prvfuse.cli.internal.terminal.Wording;
import io.prvfuse.tables.SampleKind;
import io.prvfuse.tables.Samples;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The node-level series of {@code merge} and {@code bursts}, as columns of their table. */
public final class SamplesAddOn implements MergeAddOn {
  private static final Pattern SECONDS = Pattern.compile("-?\\d{1,10}([.,]\\d+)?");
  private static final Duration LATEST_START = Duration.ofSeconds(4_000_000_000L);

  @Option(
      names = "--samples",
      paramLabel = "FILE",
      description =
          "Apportion node-level series to the table's bursts, from LDMS store_csv or"
              + " perf stat -I -x, during the base run. Repeat it for more files.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--samples-start",
      paramLabel = "TIME",
      description =
          "When the base run began: seconds on the samples' clock, or a date such as"
              + " 2026-03-01T12:00:05.2Z. Give it once, or once for each file.")
  private List<String> starts = new ArrayList<>();

  @Option(
      names = "--samples-node",
      paramLabel = "NAME=NODE",
      description = "The trace's node for an LDMS producer or a perf file.")
  private List<String> nodes = new ArrayList<>();

  @Option(
      names = "--samples-kind",
      paramLabel = "[METRIC=]KIND",
      description =
          "What LDMS values are: cumulative, delta or level (default: told from the values)."
              + " METRIC may hold *.")
  private List<String> kinds = new ArrayList<>();

  private final BooleanSupplier quiet;

  public SamplesAddOn(BooleanSupplier quiet) {
    this.quiet = quiet;
  }

  @Override
  public List<Path> inputs() {
    return files.stream().flatMap(file -> Samples.files(file).stream()).toList();
  }

  @Override
  public Optional<String> optionNeedingTable() {
    return files.isEmpty() ? Optional.empty() : Optional.of("--samples");
  }

  @Override
  public void reserve(Outputs outputs) {
    checkOptions();
  }

  /** Refuses options that make no sense, and files that are absent, before any trace is read. */
  public void checkOptions() {
    if (files.isEmpty() && !(starts.isEmpty() && nodes.isEmpty() && kinds.isEmpty())) {
      throw new UsageException(
          "--samples-start, --samples-node and --samples-kind need --samples.");
    }
    if (starts.size() > 1 && starts.size() != files.size()) {
      throw new UsageException("give --samples-start once, or once for each --samples.");
    }
    starts.forEach(SamplesAddOn::start);
    kinds.forEach(SamplesAddOn::kind);
    if (!nodes.stream().allMatch(node -> node.matches(".+=.+"))) {
      throw new UsageException("--samples-node takes NAME=NODE, such as s0=node07.");
    }
    for (Path file : files) {
      if (!Files.exists(file)) {
        throw IoFaults.reading(file, new NoSuchFileException(file.toString()));
      }
    }
  }

  @Override
  public List<BurstExtras> columns(FusedTable fused, Terminal terminal) {
    return List.of(join(fused, terminal));
  }

  /** The run's own uncore samples and those of the files. It prints what was assumed. */
  public Samples join(Run run, Terminal terminal) {
    Samples.Builder builder = Samples.of(run);
    for (int i = 0; i < files.size(); i++) {
      if (starts.isEmpty()) {
        builder.file(files.get(i));
      } else {
        builder.file(files.get(i), start(starts.get(starts.size() == 1 ? 0 : i)));
      }
    }
    nodes.forEach(node -> builder.node(before(node), after(node)));
    kinds.forEach(kind -> builder.kind(kind.contains("=") ? before(kind) : "*", kind(kind)));
    Samples samples = builder.join();
    if (!quiet.getAsBoolean()) {
      samples.notes().forEach(note -> terminal.note(Wording.wrapped("samples: " + note)));
    }
    return samples;
  }

  private static Duration start(String text) {
    try {
      Duration start =
          SECONDS.matcher(text).matches()
              ? seconds(new BigDecimal(text.replace(',', '.')))
              : Duration.between(
                  Instant.EPOCH, OffsetDateTime.parse(text.replace(' ', 'T').replace(',', '.')));
      if (start.abs().compareTo(LATEST_START) <= 0) {
        return start;
      }
    } catch (DateTimeParseException notADate) {
      // The message below gives both forms.
    }
    throw new UsageException(
        "--samples-start takes seconds, such as 0.35 or 1772366405.2, or a date with its zone, such"
            + " as 2026-03-01T13:00:05.2+01:00; not '"
            + text
            + "'.");
  }

  private static Duration seconds(BigDecimal seconds) {
    return Duration.ofSeconds(
        seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
  }

  private static SampleKind kind(String option) {
    return Stream.of(SampleKind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(after(option)))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    "--samples-kind takes cumulative, delta or level, not '"
                        + after(option)
                        + "'."));
  }

  private static String before(String option) {
    return option.substring(0, option.lastIndexOf('='));
  }

  private static String after(String option) {
    return option.substring(option.lastIndexOf('=') + 1);
  }
}
