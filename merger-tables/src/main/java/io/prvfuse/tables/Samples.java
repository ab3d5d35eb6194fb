package io.prvfuse.tables;

import io.prvfuse.api.BurstExtras;
import io.prvfuse.api.BurstTable;
import io.prvfuse.api.Column;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.Run;
import io.prvfuse.tables.internal.apportion.ApportionedTotals;
import io.prvfuse.tables.internal.apportion.Apportioner;
import io.prvfuse.tables.internal.samples.LdmsReader;
import io.prvfuse.tables.internal.samples.NodeNames;
import io.prvfuse.tables.internal.samples.SampleKinds;
import io.prvfuse.tables.internal.samples.SampleSource;
import io.prvfuse.tables.internal.samples.SampledSeries;
import io.prvfuse.tables.internal.samples.SeriesCollector;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Node-level series, such as memory traffic or energy, as columns of a run's burst table. The
 * amount of each sampling interval is shared among the bursts that ran on the node in it, by their
 * useful time. So the cells are estimates, and they add up to what was sampled.
 *
 * <pre>{@code
 * Samples samples = Samples.of(fused).file(Path.of("perf.csv"), Duration.ZERO).join();
 * Tables.write(BurstRows.of(fused).with(samples).table(), Path.of("bursts.csv"));
 * }</pre>
 */
public final class Samples implements BurstExtras {
  private final Apportioner apportioner;
  private final List<String> notes;

  private Samples(Apportioner apportioner, List<String> notes) {
    this.apportioner = apportioner;
    this.notes = List.copyOf(notes);
  }

  /** Begins with the run's own uncore samples, if any. For a merge, those are the base's. */
  public static Builder of(Run run) {
    return new Builder(run instanceof FusedTable fused ? fused.base() : run);
  }

  /** The files that are read for a file of samples: itself, and its LDMS header if it has one. */
  public static List<Path> files(Path file) {
    return Stream.concat(Stream.of(file), LdmsReader.headerFile(file).stream()).toList();
  }

  /** What was assumed, and how much of each series is in the table, in sentences for the user. */
  public List<String> notes() {
    return notes;
  }

  /** {@code apportioned_NAME} for each amount, and {@code node_mean_NAME} for each level. */
  @Override
  public List<Column> columns() {
    return apportioner.columns();
  }

  @Override
  public Filler filler(BurstTable bursts) {
    return apportioner.filler(bursts);
  }

  /** Names the files and says how to read them. */
  public static final class Builder {
    private final Run run;
    private final List<SampleSource> sources = new ArrayList<>();
    private final Map<String, String> nodes = new LinkedHashMap<>();
    private final SampleKinds kinds = new SampleKinds();

    private Builder(Run run) {
      this.run = run;
    }

    /**
     * Adds an LDMS {@code store_csv} file or the output of {@code perf stat -I -x,}. The trace must
     * tell its own time of day.
     */
    public Builder file(Path file) {
      sources.add(new SampleSource(file, null));
      return this;
    }

    /**
     * Adds a file and ties the clocks.
     *
     * @param traceStart what the file's clock read when the trace began: the time since 1970 for
     *     LDMS; for perf the time since it started, or since 1970 if the file has its start date
     */
    public Builder file(Path file, Duration traceStart) {
      sources.add(new SampleSource(file, traceStart.toNanos()));
      return this;
    }

    /** Says which node of the trace an LDMS producer, or a perf file of this name, stands for. */
    public Builder node(String producerOrFile, String node) {
      nodes.put(producerOrFile, node);
      return this;
    }

    /**
     * Says what the LDMS metrics that match a pattern mean, where {@code *} stands for any text.
     * The last match counts. The others' kind is told from their values.
     */
    public Builder kind(String pattern, SampleKind kind) {
      kinds.override(pattern, kind);
      return this;
    }

    /**
     * Reads the files and weighs the bursts.
     *
     * @throws PrvfuseException if a file is unreadable, or does not meet the trace's nodes or time
     */
    public Samples join() {
      NodeNames names = new NodeNames(run, nodes);
      SeriesCollector set = new SeriesCollector(run, names);
      set.addOwnSamples();
      set.read(sources);
      names.refuseUnused();
      List<SampledSeries> series = set.series(kinds);
      Apportioner apportioner = new Apportioner(run, series, set.samplers());
      List<String> notes = new ArrayList<>(set.notes());
      notes.addAll(ApportionedTotals.notes(run, apportioner));
      return new Samples(apportioner, notes);
    }
  }
}
