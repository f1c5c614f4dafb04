package dev.linewise.internal.storage;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A regular file of this machine. */
final class LocalFile extends StoredFile {
  private static final int SMALLEST_MAPPED = 128 << 10;
  private static final String BASIC =
      "isRegularFile,isDirectory,isSymbolicLink,size,lastModifiedTime";
  private static final String UNIX = "unix:" + BASIC + ",ctime,ino";

  private final Path path;
  private final String realLocation;

  LocalFile(
      Path path,
      String name,
      String location,
      String realLocation,
      Stamp stamp,
      Consumer<String> notes) {
    super(name, location, stamp, notes);
    this.path = path;
    this.realLocation = realLocation;
  }

  static Map<String, Object> attributes(Path path, LinkOption... options) throws IOException {
    boolean unix = File.separatorChar == '/' && LocalPaths.isDefault(path);
    return Files.readAttributes(path, unix ? UNIX : BASIC, options);
  }

  static Stamp stamp(Map<String, Object> attributes) {
    return new Stamp(
        (Long) requireNonNull(attributes.get("size")),
        nanos(attributes, "lastModifiedTime"),
        nanos(attributes, "ctime"),
        Objects.toString(attributes.get("ino"), ""));
  }

  @Override
  public String realLocation() {
    return realLocation;
  }

  @Override
  protected Stamp stampNow() throws IOException {
    return stamp(attributes(path));
  }

  @Override
  protected InputStream openNow(long from, long to) throws IOException {
    return to - from >= SMALLEST_MAPPED && MappedStream.AVAILABLE
        ? new MappedStream(path, from, to)
        : Channels.newInputStream(FileChannel.open(path).position(from));
  }

  @Override
  protected boolean isLocal() {
    return true;
  }

  @Override
  protected boolean keepsItsBytes() {
    return false;
  }

  private static long nanos(Map<String, Object> attributes, String key) {
    return attributes.get(key) instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : 0;
  }
}
