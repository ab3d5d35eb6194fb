package io.prvfuse.api;

import io.prvfuse.api.internal.IoFaults;
import io.prvfuse.api.internal.ProcessEnding;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Files that appear together and whole, or not at all. Each is written under a hidden name beside
 * its target, and {@link #commit()} renames them. Closing without a commit removes them, and so
 * does the end of the process.
 */
public final class Outputs implements AutoCloseable {
  private final boolean replace;
  private final List<Path> inputs = new ArrayList<>();
  private final Map<Path, StagedFile> staged = new LinkedHashMap<>();
  private final Map<Path, StagedFolder> folders = new LinkedHashMap<>();
  private final ExitHook exitHook = new ExitHook(this::abandon);
  private boolean abandoned;

  private Outputs(boolean replace) {
    this.replace = replace;
  }

  /** Outputs that refuse to replace a file. */
  public static Outputs keepingExisting() {
    return new Outputs(false);
  }

  /** Outputs that replace existing files, except protected ones. */
  public static Outputs replacingExisting() {
    return new Outputs(true);
  }

  /**
   * Names files that no output may replace, and folders that none may enter. Call it before
   * reserving.
   */
  public synchronized void protect(Collection<Path> files) {
    inputs.addAll(files);
  }

  /** Checks now, before the long work, that the target can be written, and makes its folder. */
  public synchronized void reserve(Path target) {
    refuseIfAbandoned();
    if (staged.containsKey(key(target))
        || folders.keySet().stream().anyMatch(key(target)::startsWith)) {
      throw StagedFile.namedTwice(target);
    }
    refuseInput(target);
    refuseExisting(target);
    exitHook.add();
    StagedFile file = new StagedFile(target, replace);
    if (staged.values().stream()
        .anyMatch(other -> other.destination().equals(file.destination()))) {
      file.discard();
      throw StagedFile.namedTwice(target);
    }
    staged.put(key(target), file);
  }

  /**
   * Reserves a folder, unless that is done, and gives the hidden folder that will get its name. The
   * caller fills it with plain files. If existing files are replaced, so is a folder of that name
   * with all its files, and the caller must have checked what they are.
   */
  public synchronized Path reserveFolder(Path target) {
    refuseIfAbandoned();
    StagedFolder folder = folders.get(key(target));
    if (folder == null) {
      if (staged.keySet().stream().anyMatch(file -> file.startsWith(key(target)))) {
        throw StagedFile.namedTwice(target);
      }
      refuseInput(target);
      if (!replace && Files.exists(target)) {
        throw StagedFile.exists(target);
      }
      exitHook.add();
      folder = new StagedFolder(target, replace);
      folders.put(key(target), folder);
    }
    return folder.hidden();
  }

  /**
   * The stream to a target, which is reserved first if need be. A target can be opened only once.
   * The stream's faults name the target.
   */
  public synchronized OutputStream open(Path target) {
    refuseIfAbandoned();
    if (!staged.containsKey(key(target))) {
      reserve(target);
    }
    return Objects.requireNonNull(staged.get(key(target))).open();
  }

  /** Writes a whole text to a target, in UTF-8. */
  public void write(Path target, String text) {
    try (OutputStream out = open(target)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw IoFaults.writing(target, e);
    }
  }

  /**
   * Gives every opened file its name. Folders appear first, and the file that was reserved first
   * appears last. A replaced file's mode is kept.
   *
   * @throws PrvfuseException if existing files are kept and one has appeared since its name was
   *     reserved; no file is then published
   */
  public synchronized void commit() {
    refuseIfAbandoned();
    List<StagedFile> files = new ArrayList<>(staged.values());
    Collections.reverse(files);
    List<StagedFile> published = new ArrayList<>();
    try {
      folders.values().forEach(StagedFolder::publish);
      for (StagedFile file : files) {
        if (file.publish()) {
          published.add(file);
        }
      }
    } catch (PrvfuseException e) {
      published.forEach(StagedFile::withdraw);
      folders.values().forEach(StagedFolder::withdraw);
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    folders.values().forEach(StagedFolder::discard);
    staged.values().forEach(StagedFile::discard);
    exitHook.remove();
  }

  /** Runs when the process ends. The lock lets a commit that has begun publish all its files. */
  synchronized void abandon() {
    abandoned = true;
    folders.values().forEach(StagedFolder::unlink);
    staged.values().forEach(StagedFile::unlink);
  }

  private void refuseIfAbandoned() {
    if (abandoned) {
      throw new ProcessEnding();
    }
  }

  private void refuseInput(Path target) {
    for (Path input : inputs) {
      if (isSameFile(input, target)) {
        throw new PrvfuseException(
            target, "this output would replace an input.", "Choose another name.");
      }
      if (Files.isDirectory(input) && isSameFile(input, key(target).resolveSibling(""))) {
        throw new PrvfuseException(
            target, "this output would lie among the files of an input.", "Choose another folder.");
      }
    }
  }

  private void refuseExisting(Path target) {
    if (Files.isDirectory(target)) {
      throw new PrvfuseException(target, "this is a folder.", "Name a file in it.");
    }
    if (!replace && Files.isRegularFile(target)) {
      throw StagedFile.exists(target);
    }
  }

  private static boolean isSameFile(Path input, Path target) {
    try {
      return key(input).equals(key(target)) || Files.isSameFile(input, target);
    } catch (IOException absent) {
      return false;
    }
  }

  private static Path key(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
