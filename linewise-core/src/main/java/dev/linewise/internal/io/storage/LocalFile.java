package dev.linewise.internal.io.storage;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.io.FileVersion;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A regular file of this machine. */
final class LocalFile extends StoredFile {
  private static final int SMALLEST_MAPPED = 128 << 10;

  /** All of a file of this length is in a fingerprint, and in the key of an index. */
  private static final int LONGEST_HASHED = 8 << 10;

  private static final int FULL_LOOKS = 16;

  private record Look(BasicFileAttributes basic, FileVersion version) {
    boolean isLike(BasicFileAttributes now) {
      return now.size() == basic.size()
          && now.lastModifiedTime().equals(basic.lastModifiedTime())
          && Objects.equals(now.fileKey(), basic.fileKey());
    }
  }

  private final Path path;
  private final String realLocation;
  private final MappedRanges mapped;
  private volatile @Nullable Look last;

  /** Threads may lose a count, which does no harm. */
  private int looks;

  LocalFile(
      Path path,
      String name,
      String location,
      String realLocation,
      FileVersion version,
      Consumer<String> notes) {
    super(name, location, version, notes);
    this.path = path;
    this.realLocation = realLocation;
    mapped = new MappedRanges(path);
  }

  /**
   * The change time and inode take several times as long to get, and a short file can do without.
   */
  static FileVersion versionOf(Path path, BasicFileAttributes basic) throws IOException {
    if (basic.size() <= LONGEST_HASHED || File.separatorChar != '/') {
      return new FileVersion(
          basic.size(),
          nanos(basic.lastModifiedTime()),
          0,
          Integer.toString(Objects.hashCode(basic.fileKey())));
    }
    Map<String, Object> unix = Files.readAttributes(path, "unix:size,lastModifiedTime,ctime,ino");
    return new FileVersion(
        (Long) requireNonNull(unix.get("size")),
        nanos(unix.get("lastModifiedTime")),
        nanos(unix.get("ctime")),
        String.valueOf(unix.get("ino")));
  }

  @Override
  public String realLocation() {
    return realLocation;
  }

  @Override
  public Closeable keepOpen() {
    return mapped.keepOpen();
  }

  @Override
  protected FileVersion versionNow() throws IOException {
    BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class);
    Look known = last;
    int look = looks++;
    // Only a rewrite that sets the time back needs the change time, so a long read seldom asks.
    if (known == null || look < FULL_LOOKS || look % FULL_LOOKS == 0 || !known.isLike(basic)) {
      known = new Look(basic, versionOf(path, basic));
      last = known;
    }
    return known.version;
  }

  @Override
  protected InputStream openNow(long from, long to) throws IOException {
    if (to - from >= SMALLEST_MAPPED && MappedFile.AVAILABLE) {
      return mapped.open(from, to);
    }
    if (from == 0 && name().equals(path.toString())) {
      try {
        return new FileInputStream(name());
      } catch (FileNotFoundException e) {
        // A channel takes longer to open, but tells a missing file from a forbidden one.
      }
    }
    return Channels.newInputStream(FileChannel.open(path).position(from));
  }

  @Override
  protected boolean isLocal() {
    return true;
  }

  @Override
  protected boolean keepsItsBytes() {
    return false;
  }

  private static long nanos(@Nullable Object time) {
    return time instanceof FileTime known ? known.to(TimeUnit.NANOSECONDS) : 0;
  }
}
