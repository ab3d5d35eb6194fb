package io.prvfuse.paraver;

import java.nio.file.Path;
import java.util.List;

/** The three files of a trace. */
record TraceFiles(Path prv) {
  Path pcf() {
    return prv.resolveSibling(stem() + ".pcf");
  }

  Path row() {
    return prv.resolveSibling(stem() + ".row");
  }

  /** The name without {@code .gz} and {@code .prv}; dots before them belong to it. */
  String stem() {
    return name().replaceFirst("\\.gz$", "").replaceFirst("\\.prv$", "");
  }

  String name() {
    return String.valueOf(prv.getFileName());
  }

  List<Path> all() {
    return List.of(prv, pcf(), row());
  }
}
