package dev.linewise.internal.op.write;

import dev.linewise.internal.io.storage.Staged;
import java.io.Closeable;
import java.io.IOException;
import java.util.Locale;

/** The files of the folders of one writer. They are named {@code STEM-00000.SUFFIX}. */
abstract sealed class FolderFiles implements Closeable
    permits AppendedFiles, SingleFile, DeferredFiles {
  final Staged target;
  final FileFormat format;
  private final String stem;

  FolderFiles(Staged target, String stem, FileFormat format) {
    this.target = target;
    this.stem = stem;
    this.format = format;
  }

  /** Takes over a buffer of rows for a folder, whose name ends in a slash unless it is empty. */
  abstract void write(String folder, OutBuffer rows) throws IOException;

  /** Completes the files, and closes them. */
  abstract void finish() throws IOException;

  /** Lets go of the files, after a failure. */
  @Override
  public abstract void close();

  final String path(String folder, int file) {
    return String.format(Locale.ROOT, "%s%s-%05d%s", folder, stem, file, format.suffix());
  }
}
