package io.prvfuse.paraver.internal.index;

import io.prvfuse.api.internal.IoFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says of a trace.
 *
 * @param changedNs when its content or its attributes last changed, which no program can set back;
 *     0 where the system does not tell
 */
record TraceStamp(long size, long modifiedNs, long changedNs) {
  static TraceStamp of(Path trace) {
    try {
      boolean unix = trace.getFileSystem().supportedFileAttributeViews().contains("unix");
      return new TraceStamp(
          Files.size(trace),
          Files.getLastModifiedTime(trace).to(TimeUnit.NANOSECONDS),
          unix ? ((FileTime) Files.getAttribute(trace, "unix:ctime")).to(TimeUnit.NANOSECONDS) : 0);
    } catch (IOException e) {
      throw IoFaults.reading(trace, e);
    }
  }
}
