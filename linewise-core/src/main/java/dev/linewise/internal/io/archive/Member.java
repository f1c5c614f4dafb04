package dev.linewise.internal.io.archive;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.ExactStream;
import dev.linewise.internal.io.FileVersion;
import dev.linewise.internal.io.archive.Entry.InTar;
import dev.linewise.internal.io.archive.Entry.InZip;
import dev.linewise.internal.io.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A file in an archive. Its name and location are the archive's, with its own path below. */
public final class Member implements DataFile {
  private final DataFile archive;
  private final Entry entry;
  private final Storage storage;

  Member(DataFile archive, Entry entry, Storage storage) {
    this.archive = archive;
    this.entry = entry;
    this.storage = storage;
  }

  /** The file that the file system holds: a member's archive, or any other file itself. */
  public static DataFile outer(DataFile file) {
    return file instanceof Member member ? member.archive : file;
  }

  /** Writes where a task finds any file. */
  public static void write(DataFile file, Wire.Writer out) {
    out.text(outer(file).location()).text(outer(file).name()).flag(file instanceof Member);
    if (file instanceof Member member) {
      member.entry.write(out);
    }
  }

  /** Finds a file again, as it is now. */
  public static DataFile read(Wire.Reader in, Storage storage) {
    String location = in.text();
    String name = in.text();
    try {
      DataFile file = storage.file(location, name);
      return in.flag() ? new Member(file, Entry.read(in), storage) : file;
    } catch (IOException e) {
      throw new DataException(name, e);
    }
  }

  String path() {
    return entry.path();
  }

  @Override
  public String name() {
    return archive.name() + "/" + path();
  }

  @Override
  public String location() {
    return archive.location() + "/" + path();
  }

  @Override
  public String realLocation() {
    return archive.realLocation() + "/" + path();
  }

  @Override
  public long length() {
    return entry.length();
  }

  @Override
  public FileVersion version() {
    return archive.version();
  }

  @Override
  public long modifiedMillis() {
    return archive.modifiedMillis();
  }

  @Override
  public void writeVersion(Wire.Writer out) throws IOException {
    archive.writeVersion(out);
  }

  @Override
  public Match readVersion(Wire.Reader in) throws IOException {
    return archive.readVersion(in);
  }

  /**
   * A member of a zip file never is, even uncompressed, since only a whole read can verify its
   * checksum.
   */
  @Override
  public boolean isSeekable() {
    return entry.storing() instanceof InTar tar && tar.compression().isEmpty();
  }

  @Override
  public Closeable keepOpen() {
    return archive.keepOpen();
  }

  @Override
  public @Nullable String sharedStream() {
    return entry.storing() instanceof InTar && !isSeekable() ? archive.location() : null;
  }

  @Override
  public int blockSize() {
    return archive.blockSize();
  }

  @Override
  public InputStream open(long from, long to) throws IOException {
    if (entry.storing() instanceof InZip zip) {
      return Zip.open(stored(entry.from(), entry.to(), true), entry.length(), zip, from, to);
    }
    String compression = ((InTar) entry.storing()).compression();
    return compression.isEmpty()
        ? stored(entry.from() + from, entry.from() + to, to == length())
        : TarCursor.open(
            new TarCursor.Key(storage, archive.location(), version()),
            () -> Tar.decompress(archive, compression),
            entry.from() + from,
            to - from);
  }

  /**
   * A long range to the member's end is opened to the archive's end. An object store then sends it
   * in steps, which matters to a reader that stops early.
   */
  private InputStream stored(long from, long to, boolean toEnd) throws IOException {
    boolean open = toEnd && to - from > blockSize();
    return new ExactStream(archive.open(from, open ? archive.length() : to), to - from);
  }
}
