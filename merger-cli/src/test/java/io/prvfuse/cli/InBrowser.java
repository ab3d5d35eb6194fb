package io.prvfuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in one browser, and checks after each test that the page had no fault. */
abstract class InBrowser {
  static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void pageWasSilentAndAskedForNothing() {
    if (!Files.exists(page())) {
      // The test was skipped for lack of its reference trace.
      return;
    }
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests()).containsExactly(page().toUri().toString());
    assertThat(browser.texts("main").get(0)).doesNotContain("NaN", "undefined", "null");
  }

  Path page() {
    return folder.resolve("report.html");
  }

  Cli open(Object... arguments) {
    Cli cli = Cli.run(Cli.words(arguments), "--report", page()).succeeds();
    browser.open(page());
    return cli;
  }

  /** The first number in a text. */
  static double number(String text) {
    return Double.parseDouble(text.replace(",", "").replaceFirst("(?s)^\\D*([\\d.]+).*", "$1"));
  }
}
