package dev.linewise.cli.engine;

import dev.linewise.DataException;
import dev.linewise.internal.io.storage.Staged;
import java.io.IOException;

/**
 * A new folder that is marked as complete, and gets its name, only once an engine has filled it.
 */
final class OutputFolder {
  /** Writes the folder's files, under its hidden name. */
  interface Filler<T> {
    T fill(Staged staged) throws IOException;
  }

  private OutputFolder() {}

  static <T> T write(CommandStorage storage, String folder, Filler<T> filler) {
    try (Staged staged = Staged.newFolder(storage, CommandStorage.locate(folder))) {
      T result = filler.fill(staged);
      staged.publishFolder();
      return result;
    } catch (IOException e) {
      throw new DataException(folder, e);
    }
  }
}
