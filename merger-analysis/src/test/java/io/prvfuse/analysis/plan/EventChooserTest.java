package io.prvfuse.analysis.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventChooserTest {
  @TempDir Path folder;

  @Test
  void theChooserDecidesWhatFits() throws IOException {
    EventChooser chooser =
        chooser(
            """
            [ "$1" = PRESET ] || exit 1
            case "$*" in
              *NO_SUCH*) echo "Event NO_SUCH can't be found" >&2; exit 1;;
              *" A"*" B"*|*" B"*" A"*) echo "Event B can't be counted with others -8" >&2; exit 1;;
            esac
            """);
    Planner planner = new Planner().counters(List.of("A", "B", "C")).checkWith(chooser::accepts);

    assertThat(planner.plan().sets())
        .hasSize(2)
        .noneMatch(set -> set.containsAll(List.of("A", "B")));
    assertThatThrownBy(planner.counters(List.of("NO_SUCH"))::plan)
        .hasMessageContaining("cannot count NO_SUCH");
  }

  @Test
  void aBrokenChooserIsNoRefusal() throws IOException {
    EventChooser chooser = chooser("echo 'Error! PAPI_library_init' >&2; exit 3");

    assertThatThrownBy(() -> chooser.accepts(List.of("A")))
        .hasMessageContainingAll("PAPI_library_init", "without checking");
  }

  private EventChooser chooser(String script) throws IOException {
    assertThat(EventChooser.find(folder.toString())).isEmpty();
    Path file = Files.writeString(folder.resolve("papi_event_chooser"), "#!/bin/sh\n" + script);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return EventChooser.find("/absent" + File.pathSeparator + folder).orElseThrow();
  }
}
