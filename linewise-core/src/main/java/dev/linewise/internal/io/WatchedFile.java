package dev.linewise.internal.io;

import dev.linewise.internal.bytes.Wire;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Another file, with streams of a subclass's making. */
public abstract class WatchedFile implements DataFile {
  protected final DataFile file;

  protected WatchedFile(DataFile file) {
    this.file = file;
  }

  @Override
  public final String name() {
    return file.name();
  }

  @Override
  public final String location() {
    return file.location();
  }

  @Override
  public final long length() {
    return file.length();
  }

  @Override
  public final FileVersion version() {
    return file.version();
  }

  @Override
  public final String realLocation() {
    return file.realLocation();
  }

  @Override
  public final void writeVersion(Wire.Writer out) throws IOException {
    file.writeVersion(out);
  }

  @Override
  public final Match readVersion(Wire.Reader in) throws IOException {
    return file.readVersion(in);
  }

  @Override
  public final boolean isSeekable() {
    return file.isSeekable();
  }

  @Override
  public final Closeable keepOpen() {
    return file.keepOpen();
  }

  @Override
  public final @Nullable String sharedStream() {
    return file.sharedStream();
  }

  @Override
  public final int blockSize() {
    return file.blockSize();
  }

  @Override
  public final long modifiedMillis() {
    return file.modifiedMillis();
  }
}
