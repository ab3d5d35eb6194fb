package io.prvfuse.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium from the PATH. Where there is none, the test that asks for it is skipped. */
final class Browser implements AutoCloseable {
  // Selenium warns that it lacks the DevTools bindings, which are not used here.
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;

  Browser() {
    Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
    Optional<File> chromedriver = onPath("chromedriver");
    boolean present = chromium.isPresent() && chromedriver.isPresent();
    String skipped =
        "The report is not tested in a browser: put chromium and chromedriver on PATH.";
    if (!present) {
      System.err.println(skipped);
    }
    assumeTrue(present, skipped);
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless",
        "--window-size=1200,2000",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build(),
            options);
  }

  /** Opens a page, and forgets what the one before logged. */
  void open(Path page) {
    resize(1200, 2000);
    driver.get("about:blank");
    console();
    requests();
    driver.get(page.toUri().toString());
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The text of each element that the selector finds, with plain spaces. */
  List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream()
        .map(element -> element.getText().replace('\u00a0', ' '))
        .toList();
  }

  void resize(int width, int height) {
    driver.manage().window().setSize(new Dimension(width, height));
  }

  /** The value of a JavaScript expression. */
  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  /** Whether a JavaScript condition comes true within a few seconds. */
  boolean comesTrue(String condition) {
    return Boolean.TRUE.equals(
        driver.executeAsyncScript(
            "const done = arguments[0]; setInterval(() => (%s) && done(true), 20); setTimeout(() => done(false), 5000);"
                .formatted(condition)));
  }

  /** Types on whatever has the focus. */
  void press(CharSequence... keys) {
    mouse().sendKeys(keys).perform();
  }

  Actions mouse() {
    return new Actions(driver);
  }

  /** What the console got since the last call. */
  List<String> console() {
    return messages(LogType.BROWSER).toList();
  }

  /** The addresses that were asked for since the last call, apart from data in the page. */
  List<String> requests() {
    return messages(LogType.PERFORMANCE)
        .map(text -> JsonParser.parseString(text).getAsJsonObject().getAsJsonObject("message"))
        .filter(event -> event.get("method").getAsString().equals("Network.requestWillBeSent"))
        .map(Browser::address)
        .filter(address -> !address.startsWith("data:"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private Stream<String> messages(String log) {
    return driver.manage().logs().get(log).getAll().stream().map(LogEntry::getMessage);
  }

  private static String address(JsonObject event) {
    return event.getAsJsonObject("params").getAsJsonObject("request").get("url").getAsString();
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }
}
