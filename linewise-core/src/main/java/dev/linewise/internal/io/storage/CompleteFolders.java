package dev.linewise.internal.io.storage;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a file system has said of its folders' marks since it last listed files. Each file of a
 * folder asks for the mark, and a store is slow to answer.
 */
public final class CompleteFolders {
  private final Map<String, Boolean> known = new ConcurrentHashMap<>();

  /** As {@link Storage#isComplete}. */
  public boolean contains(String folder, Storage storage) throws IOException {
    Boolean complete = known.get(folder);
    if (complete == null) {
      complete = storage.exists(folder + Staged.MARKER);
      known.put(folder, complete);
    }
    return complete;
  }

  public void forget() {
    known.clear();
  }
}
