package dev.linewise.internal.source;

import java.util.OptionalLong;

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
  public final String version() {
    return file.version();
  }

  @Override
  public final OptionalLong localTime() {
    return file.localTime();
  }

  @Override
  public final int blockSize() {
    return file.blockSize();
  }
}
