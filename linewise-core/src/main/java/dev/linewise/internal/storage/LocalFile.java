package dev.linewise.internal.storage;

import dev.linewise.internal.source.DataFile;
import dev.linewise.internal.source.ExactStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A regular file of this machine. */
record LocalFile(Path path, String name, String location, long length, long modified, long changed)
    implements DataFile {
  private static final int SMALLEST_MAPPED = 128 << 10;
  private static final String ATTRIBUTES =
      File.separatorChar == '/'
          ? "unix:isRegularFile,size,lastModifiedTime,ctime"
          : "isRegularFile,size,lastModifiedTime";

  /** Null if the path leads to a folder, a pipe or a device. */
  static @Nullable LocalFile ifRegular(Path path, String name, String location) throws IOException {
    Map<String, Object> attributes = Files.readAttributes(path, ATTRIBUTES);
    if (!Objects.equals(attributes.get("isRegularFile"), true)) {
      return null;
    }
    long length = (Long) Objects.requireNonNull(attributes.get("size"));
    return new LocalFile(
        path,
        name,
        location,
        length,
        nanos(attributes, "lastModifiedTime"),
        nanos(attributes, "ctime"));
  }

  /** The {@link #location} of a path. */
  static String locate(Path path) throws IOException {
    // Normalizing would be wrong across a link, which only .. can cross.
    Path absolute = path.toString().contains("..") ? path.toRealPath() : path.toAbsolutePath();
    return absolute.normalize().toString().replace(File.separatorChar, '/');
  }

  @Override
  public String version() {
    return modified + "/" + changed;
  }

  @Override
  public OptionalLong localTime() {
    return OptionalLong.of(modified);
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
