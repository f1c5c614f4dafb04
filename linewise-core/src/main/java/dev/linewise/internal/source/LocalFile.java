package dev.linewise.internal.source;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** A regular file of this machine. */
record LocalFile(Path path, String name, String location, long length, String version)
    implements DataFile {
  private static final int SMALLEST_MAPPED = 128 << 10;
  private static final String ATTRIBUTES =
      File.separatorChar == '/'
          ? "unix:isRegularFile,size,lastModifiedTime,ctime"
          : "isRegularFile,size,lastModifiedTime";

  /** The file at a path, or the pipe or device that is there. */
  static DataFile at(Path path, String name) throws IOException {
    Map<String, Object> attributes = Files.readAttributes(path, ATTRIBUTES);
    if (!Objects.equals(attributes.get("isRegularFile"), true)) {
      return new Pipe(name, () -> new FileInputStream(path.toFile()));
    }
    long length = (Long) Objects.requireNonNull(attributes.get("size"));
    String version = nanos(attributes, "lastModifiedTime") + "/" + nanos(attributes, "ctime");
    // Normalizing would be wrong across a link, which only .. can cross.
    Path absolute = path.toString().contains("..") ? path.toRealPath() : path.toAbsolutePath();
    String location = absolute.normalize().toString().replace(File.separatorChar, '/');
    return new LocalFile(path, name, location, length, version);
  }

  @Override
  public InputStream open(long from, long to) throws IOException {
    boolean mapped = to - from >= SMALLEST_MAPPED && MappedStream.AVAILABLE;
    return new ExactStream(
        mapped
            ? new MappedStream(path, from, to)
            : Channels.newInputStream(FileChannel.open(path).position(from)),
        to - from);
  }

  private static long nanos(Map<String, Object> attributes, String key) {
    return attributes.get(key) instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : 0;
  }
}
