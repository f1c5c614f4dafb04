package dev.linewise.internal.io;

import java.io.IOException;
import java.io.InputStream;

/** Bytes that can be read once, in order. */
public record Pipe(String name, Opener opener) implements DataFile {
  /** Opens the pipe, when it is first needed. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  @Override
  public String location() {
    return name;
  }

  @Override
  public long length() {
    return UNKNOWN_LENGTH;
  }

  @Override
  public FileVersion version() {
    return new FileVersion(UNKNOWN_LENGTH, 0, 0, "");
  }

  @Override
  public InputStream open(long from, long to) throws IOException {
    return opener.open();
  }
}
