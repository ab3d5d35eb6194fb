package io.prvfuse.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.prvfuse.api.internal.ProcessEnding;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest {
  @TempDir Path folder;

  @Test
  void ofTwoJobsWithOneNameTheLaterPublishesNothing() {
    Path shared = folder.resolve("m.prv");
    try (Outputs first = Outputs.keepingExisting();
        Outputs second = Outputs.keepingExisting()) {
      first.write(shared, "first");
      second.write(shared, "second");
      second.write(folder.resolve("second.csv"), "second");
      first.commit();
      assertThatThrownBy(second::commit).hasMessageContaining("m.prv: this file exists");
    }
    assertThat(shared).hasContent("first");
    assertThat(folder.toFile().list()).containsExactly("m.prv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-rw----", "r--r--r--"})
  void aReplacedFileKeepsItsMode(String mode) throws IOException {
    Path file = Files.writeString(folder.resolve("m.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    try (Outputs outputs = Outputs.replacingExisting()) {
      outputs.write(file, "new");
      outputs.commit();
    }
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo(mode);
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.csv", "./m.csv", "link/m.csv"})
  void oneTargetIsWrittenOnlyOnce(String secondName) throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder);
    try (Outputs outputs = Outputs.replacingExisting()) {
      outputs.write(folder.resolve("m.csv"), "one");
      assertThatThrownBy(() -> outputs.write(folder.resolve(secondName), "two"))
          .hasMessageContaining("two outputs would go to this file");
      outputs.commit();
    }
    assertThat(folder.resolve("m.csv")).hasContent("one");
  }

  @Test
  void workThatOutlivesTheProcessPublishesAndLeavesNothing() throws IOException {
    Path earlier = Files.writeString(folder.resolve("m.prv"), "earlier");
    try (Outputs outputs = Outputs.replacingExisting()) {
      OutputStream begun = outputs.open(earlier);
      outputs.reserve(folder.resolve("m.csv"));
      outputs.abandon();

      begun.write('x');
      assertThatThrownBy(() -> outputs.open(folder.resolve("m.csv")))
          .isInstanceOf(ProcessEnding.class);
      assertThatThrownBy(() -> outputs.reserve(folder.resolve("m.pcf")))
          .isInstanceOf(ProcessEnding.class);
      assertThatThrownBy(outputs::commit).isInstanceOf(ProcessEnding.class);
      assertThat(folder.toFile().list()).containsExactly("m.prv");
    }
    assertThat(earlier).hasContent("earlier");
  }

  @Test
  void theEndOfTheProcessSparesCommittedFiles() {
    try (Outputs outputs = Outputs.keepingExisting()) {
      outputs.write(folder.resolve("m.csv"), "new");
      outputs.commit();
      outputs.abandon();
    }
    assertThat(folder.resolve("m.csv")).hasContent("new");
  }

  @Test
  void theProcessForgetsFilesThatArePublishedOrDiscarded() {
    try (Outputs outputs = Outputs.keepingExisting()) {
      outputs.write(folder.resolve("empty"), "");
      outputs.reserve(folder.resolve("unused"));
      assertThat(StagedFile.UNFINISHED).hasSize(2);
      outputs.commit();
    }
    assertThat(StagedFile.UNFINISHED).isEmpty();
    assertThat(folder.resolve("empty")).isEmptyFile();
    assertThat(folder.toFile().list()).containsExactly("empty");
  }

  @Test
  void aFolderAppearsWithItsFilesOrNotAtAll() throws IOException {
    Path events = Files.createDirectory(folder.resolve("events"));
    Files.writeString(events.resolve("old"), "");
    try (Outputs outputs = Outputs.replacingExisting()) {
      Files.writeString(outputs.reserveFolder(events).resolve("new"), "");
      outputs.write(folder.resolve("anchor"), "");
      Files.createDirectories(folder.resolve("anchor/in the way"));

      assertThatThrownBy(outputs::commit).isInstanceOf(PrvfuseException.class);
    }
    assertThat(events.toFile().list()).containsExactly("old");

    try (Outputs outputs = Outputs.replacingExisting()) {
      Files.writeString(outputs.reserveFolder(events).resolve("new"), "");
      outputs.commit();
    }
    assertThat(events.toFile().list()).containsExactly("new");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("events", "anchor");
  }

  @Test
  void theFolderOfAKilledOrEndingProcessIsRemoved() throws IOException {
    Files.writeString(folder.resolve(".prvfuse-1.part"), "x");
    Files.writeString(
        Files.createDirectory(folder.resolve(".prvfuse-1.part.new")).resolve("a"), "");

    try (Outputs outputs = Outputs.keepingExisting()) {
      Files.writeString(outputs.reserveFolder(folder.resolve("events")).resolve("a"), "");
      outputs.abandon();

      assertThat(folder).isEmptyDirectory();
    }
  }
}
