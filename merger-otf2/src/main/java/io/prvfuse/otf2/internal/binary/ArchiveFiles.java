package io.prvfuse.otf2.internal.binary;

import io.prvfuse.api.PrvfuseException;
import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths of an archive: NAME.otf2, NAME.def, and two files for each location in NAME/. */
public record ArchiveFiles(Path anchor) {
  private static final String ENDING = ".otf2";
  private static final String USUAL_NAME = "traces" + ENDING;
  private static final Pattern PART = Pattern.compile("\\.(def|evt)$");

  /** Whether a path is named like an anchor file. */
  public static boolean isAnchorName(Path path) {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    return name.endsWith(ENDING) && name.length() > ENDING.length();
  }

  /** Whether a path is named like an anchor file, or is something else that Score-P has written. */
  public static boolean isArchive(Path path) {
    return Files.isDirectory(path)
        ? !anchorsOf(path).isEmpty() || isProfile(path) || Files.exists(path.resolve("scorep.cfg"))
        : isAnchorName(path) || isProfile(path) || anchorOfPart(path).isPresent();
  }

  /** The archive that a user means by its anchor file or its folder. */
  public static ArchiveFiles find(Path path) {
    List<Path> anchors =
        Files.isDirectory(path)
            ? anchorsOf(path)
            : isAnchorName(path) && Files.exists(path) ? List.of(path) : List.of();
    if (anchors.size() == 1) {
      return new ArchiveFiles(anchors.get(0));
    }
    if (anchors.size() > 1) {
      throw new PrvfuseException(
          path, "this folder holds several OTF2 archives.", "Name the .otf2 file of one.");
    }
    Optional<Path> whole = anchorOfPart(path);
    if (whole.isPresent()) {
      throw new PrvfuseException(
          path, "this is only one file of an OTF2 archive.", "Name " + whole.get() + " instead.");
    }
    if (isProfile(isAnchorName(path) ? path.resolveSibling("") : path)) {
      throw new PrvfuseException(
          path,
          "Score-P wrote a profile here and no trace, and a profile has no bursts.",
          "Run the program again with SCOREP_ENABLE_TRACING=true.");
    }
    if (!Files.exists(path)) {
      throw new PrvfuseException(path, "there is no such file.", "Check the path.");
    }
    throw new PrvfuseException(
        path,
        "there is no OTF2 archive here.",
        "Name an .otf2 file or its folder. Score-P writes one only if the program ends normally.");
  }

  /** The file of the global definitions. */
  public Path definitions() {
    return anchor.resolveSibling(stem() + ".def");
  }

  /** The folder of the locations' files. */
  public Path folder() {
    return anchor.resolveSibling(stem());
  }

  /** The file of a location's events. */
  public Path events(long location) {
    return folder().resolve(Long.toUnsignedString(location) + ".evt");
  }

  /** The file of a location's own definitions. */
  public Path definitions(long location) {
    return folder().resolve(Long.toUnsignedString(location) + ".def");
  }

  /** The anchor, the global definitions and the folder. */
  public List<Path> all() {
    return List.of(anchor, definitions(), folder());
  }

  /** A short name. Score-P calls every anchor the same, so the folder is part of it. */
  public String name() {
    Path whole = anchor.toAbsolutePath().normalize();
    int names = whole.getNameCount();
    int shown = whole.endsWith(USUAL_NAME) && names > 1 ? 2 : 1;
    return whole.subpath(names - shown, names).toString();
  }

  private String stem() {
    String name = String.valueOf(anchor.getFileName());
    return name.substring(0, name.length() - ENDING.length());
  }

  private static boolean isProfile(Path path) {
    return path.toString().endsWith(".cubex") || Files.exists(path.resolve("profile.cubex"));
  }

  /** The anchor that a .def or .evt file belongs to. */
  private static Optional<Path> anchorOfPart(Path file) {
    if (!PART.matcher(file.toString()).find()) {
      return Optional.empty();
    }
    return Stream.of(
            PART.matcher(file.toString()).replaceFirst(""), String.valueOf(file.getParent()))
        .map(stem -> Path.of(stem + ENDING))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The anchors in a folder, or else the one whose locations the folder holds. */
  private static List<Path> anchorsOf(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> inside =
          files.filter(ArchiveFiles::isAnchorName).filter(Files::isRegularFile).toList();
      Path beside = folder.resolveSibling(folder.getFileName() + ENDING);
      return inside.isEmpty() && Files.isRegularFile(beside) ? List.of(beside) : inside;
    } catch (IOException e) {
      throw new PrvfuseException(
          folder, "cannot be read: " + IoFaults.reason(e) + ".", "Check its permissions.");
    }
  }
}
