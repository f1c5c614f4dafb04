package dev.linewise.internal.op.write;

import dev.linewise.internal.io.storage.Staged;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The one file of rows that have no key. It is there even for no rows. */
final class SingleFile extends FolderFiles {
  private final int threads;
  private @Nullable OutputStream stream;
  private @Nullable RowFile file;

  SingleFile(Staged target, String stem, FileFormat format, int threads) {
    super(target, stem, format);
    this.threads = threads;
  }

  /** It empties the buffer, which may be used again. */
  @Override
  void write(String folder, OutBuffer rows) throws IOException {
    file().write(rows);
  }

  @Override
  void finish() throws IOException {
    file().finish();
    IOUtils.close(stream);
    stream = null;
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
    IOUtils.closeQuietly(stream);
  }

  private RowFile file() throws IOException {
    if (file == null) {
      stream = target.create(path("", 0));
      file = format.open(stream, threads);
    }
    return file;
  }
}
