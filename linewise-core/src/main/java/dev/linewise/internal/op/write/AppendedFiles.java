package dev.linewise.internal.op.write;

import dev.linewise.internal.io.storage.Staged;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Plain files, of which few are open at a time. A folder gets a further one only when the target
 * cannot append.
 */
final class AppendedFiles extends FolderFiles {
  private static final int MOST_OPEN = 64;

  private final Map<String, Integer> fileCounts = new HashMap<>();
  private final Map<String, OutputStream> open = new HashMap<>();
  private String lastOpened = "";

  AppendedFiles(Staged target, String stem, FileFormat format) {
    super(target, stem, format);
  }

  @Override
  void write(String folder, OutBuffer rows) throws IOException {
    OutputStream stream = open.get(folder);
    rows.drainTo(stream != null ? stream : open(folder));
  }

  @Override
  void finish() throws IOException {
    for (OutputStream stream : open.values()) {
      stream.close();
    }
    open.clear();
  }

  @Override
  public void close() {
    open.values().forEach(IOUtils::closeQuietly);
  }

  private OutputStream open(String folder) throws IOException {
    if (open.size() == MOST_OPEN) {
      // Folders are written in a cycle, so the one used last is the one needed latest.
      IOUtils.close(open.remove(lastOpened));
    }
    int files = fileCounts.getOrDefault(folder, 0);
    OutputStream reopened = files > 0 ? target.append(path(folder, files - 1)) : null;
    OutputStream stream = reopened != null ? reopened : target.create(path(folder, files));
    open.put(folder, stream);
    lastOpened = folder;
    if (reopened == null) {
      fileCounts.put(folder, files + 1);
      format.open(stream, 1).close();
    }
    return stream;
  }
}
