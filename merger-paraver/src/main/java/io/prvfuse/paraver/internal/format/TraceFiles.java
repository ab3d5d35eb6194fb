package io.prvfuse.paraver.internal.format;

import java.nio.file.Path;
import java.util.List;

/** The three files of a trace. */
public record TraceFiles(Path prv) {
  public Path pcf() {
    return prv.resolveSibling(stem() + ".pcf");
  }

  public Path row() {
    return prv.resolveSibling(stem() + ".row");
  }

  /** The name without {@code .gz} and {@code .prv}; dots before them belong to it. */
  public String stem() {
    return name().replaceFirst("\\.gz$", "").replaceFirst("\\.prv$", "");
  }

  public String name() {
    return String.valueOf(prv.getFileName());
  }

  public List<Path> all() {
    return List.of(prv, pcf(), row());
  }
}
