package io.prvfuse.heuristics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.BurstTable;
import io.prvfuse.api.FusedTable;
import io.prvfuse.api.Part;
import io.prvfuse.api.Run;
import io.prvfuse.api.Status;
import io.prvfuse.paraver.Paraver;
import io.prvfuse.testkit.ProjectFiles;
import io.prvfuse.testkit.Traces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Merges of the traces that Extrae's modes and Paraver's tools write. */
class ToolOutputMergeTest extends Merges {
  private Run sample(String name) {
    return read(ProjectFiles.testdata("cases/" + name + ".prv"));
  }

  private Run typed(String name, String records, String labels) {
    return read(Traces.write(folder, name, Traces.HEADER + records, Traces.LABELS + labels));
  }

  private Run written(FusedTable fused) {
    Path merged = folder.resolve("merged.prv");
    Paraver.write(fused, merged);
    return read(merged);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gpu-streams", "uncore-application", "caller-labels"})
  void allCpuWorkIsConfirmed(String name) {
    FusedTable fused = fuse(Fusion.builder(), sample(name + "/a"), sample(name + "/b"));
    assertThat(fused.summary().runs().get(0).withStatus(Status.CONFIRMED))
        .isEqualTo(fused.summary().total());
    assertThat(Traces.bursts(written(fused))).isNotEmpty().isEqualTo(Traces.bursts(fused));
  }

  @Test
  void uncoreCountersThatTheBaseLacksAreNamed() {
    Run sampled = sample("uncore-application/a");
    Run plain = sample("uncore-application/b");

    assertThat(fuse(Fusion.builder(), plain, sampled).summary().warnings())
        .singleElement()
        .asString()
        .contains("uncore samples of run 2", "skx_unc_imc0::UNC_M_CAS_COUNT:RD:cpu=0");
    assertThat(fuse(Fusion.builder(), sampled, plain).summary().warnings()).isEmpty();
  }

  @Test
  void labelThatNamesNoRunOfTheMergeIsTheBasesCounter() throws IOException {
    Run first = sample("caller-labels/a");
    written(fuse(Fusion.builder().keepDuplicates(true), first, sample("caller-labels/b")));
    Path labels = folder.resolve("merged.pcf");
    Files.writeString(labels, Files.readString(labels).replace("TOT_INS@2", "TOT_INS@115"));
    Run edited = read(folder.resolve("merged.prv"));

    FusedTable again = fuse(Fusion.builder().fill(true), edited, first);

    BurstTable bursts = again.bursts(again.threads().get(0));
    assertThat(bursts.origin(again.counterIndex("PAPI_TOT_INS@115"), 0, Part.HEAD)).isEqualTo(1);
  }

  @Test
  void aTraceWithNoBurstsIsRefused() {
    assertThatThrownBy(() -> fuse(Fusion.builder(), sample("no-bursts/a"), sample("no-bursts/b")))
        .hasMessageContaining("a.prv: no burst was found");
  }

  @Test
  void recordsBeforeTheStartAreCopied() {
    Run merged =
        written(
            fuse(
                Fusion.builder(),
                sample("cutter-negative-time/a"),
                sample("counter-on-some-ranks/b")));
    assertThat(merged.path()).content().contains("2:1:1:1:1:-2:40000003:0\n");
    assertThat(Traces.bursts(merged)).hasSize(8);
  }

  @Test
  void aBurstThatIsAllWaitingReadsBackAsItWasMerged() {
    String waits =
        Traces.TWO_BURSTS
            .replace(":50000003:32", ":50000301:30:50000300:7000:50000001:62")
            .replace("100:50000003", "100:50000001");
    FusedTable fused =
        fuse(
            Fusion.builder(),
            typed("a", waits, ""),
            typed("b", waits.replaceAll(":(640|900)", ":$1:42000053:5"), ""));
    Run merged = written(fused);
    BurstTable live = fused.bursts(FIRST);
    BurstTable stored = merged.bursts(FIRST);
    assertThat(Traces.bursts(merged)).containsExactly("10-30 640 5", "40-40 - -");
    assertThat(stored.count(0, 1, Part.TAIL)).isEqualTo(900);
    for (Part part : Part.values()) {
      assertThat(stored.status(2, 1, part)).isEqualTo(live.status(2, 1, part));
      assertThat(stored.count(1, 1, part)).isEqualTo(live.count(1, 1, part));
    }
    assertThat(merged.path()).content().containsOnlyOnce(":40:42000053:");
  }

  @Test
  void openMpRunsThatDivergeAreToldApartByFunction() {
    String loop = "1:1:1:1:1:10:90:1\n2:1:1:1:1:10:60000018:1\n2:1:1:1:1:90:60000018:0:42000050:";
    String names = "EVENT_TYPE\n0 60000018 F\nVALUES\n1 ";
    assertThatThrownBy(
            () ->
                fuse(
                    Fusion.builder(),
                    typed("a", loop + "500\n", names + "solve"),
                    typed("b", loop + "900000\n", names + "refine")))
        .hasMessageContaining("thread 1.1.1", "run 1 runs solve, and run 2 runs refine");
  }

  @Test
  void aSectionWithNoTypeIsLeftOutOfTheLabels() {
    String empty = "\nEVENT_TYPE\n\nEVENT_TYPE\nVALUES\n1 orphan\nSTATES\n1 Running\nEVENT_TYPE\n";
    written(
        fuse(
            Fusion.builder(),
            typed("a", Traces.TWO_BURSTS, empty),
            typed("b", Traces.TWO_BURSTS, "")));
    assertThat(folder.resolve("merged.pcf"))
        .content()
        .contains("STATES\n1 Running\n")
        .doesNotContain("orphan")
        .doesNotContainPattern("EVENT_TYPE\n(?!\\d)");
  }
}
