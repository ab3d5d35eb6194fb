package io.prvfuse.api.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
  private static final List<String> WORDS =
      List.of("", "durée", "µs", "°C", "Größe", "“A” – B", "1\u00a0234", "€", "ß1", "温度", "Łódź");

  /** A code page can only be guessed, and some pairs of its letters look like other alphabets'. */
  private static final List<String> WESTERN_WORDS =
      List.of("", "durée", "µs", "°C", "“A” – B", "€", "ß1");

  private static final List<String> FILES =
      List.of(
          "EVENT_TYPE\r\n7 42000050 OWN [%s]\r\n",
          "#Time,ProducerName,%s\n" + "1772366400.001,1,7919\n".repeat(50),
          "# The time that the program spends in each of the instructions, in %s\n",
          "0 40000001 Application\n".repeat(2000) + "0 1 %s\n");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false",
    "UTF-8,true",
    "UTF-16LE,true",
    "UTF-16BE,true",
    "ISO-8859-1,false",
    "windows-1252,false"
  })
  void textComesBackAsItWasSaved(Charset charset, boolean marked) throws IOException {
    List<String> words = charset.name().startsWith("UTF") ? WORDS : WESTERN_WORDS;
    for (String form : FILES) {
      for (String word : words.stream().filter(charset.newEncoder()::canEncode).toList()) {
        String text = form.formatted(word);
        Path file =
            Files.writeString(folder.resolve("saved"), (marked ? "\uFEFF" : "") + text, charset);
        assertThat(TextFiles.read(file)).isEqualTo(text);
        try (Reader reader = TextFiles.reader(Files.newInputStream(file))) {
          StringWriter streamed = new StringWriter();
          reader.transferTo(streamed);
          assertThat(streamed).hasToString(text);
        }
      }
    }
  }
}
