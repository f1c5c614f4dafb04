package dev.linewise.internal.io.storage;

import java.io.IOException;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;

/** A file is no longer the one that was listed. That says nothing against its data. */
public final class FileChangedException extends FileSystemException {
  private static final long serialVersionUID = 1;

  /** {@code absence} is how the file system said that the file is gone; null if it is there. */
  public FileChangedException(@Nullable IOException absence) {
    super(
        null,
        null,
        "the file changed while it was read: it was replaced, rewritten or removed; run again");
    initCause(absence);
  }
}
