package dev.linewise.cli.engine;

import dev.linewise.DataException;
import dev.linewise.internal.storage.Staged;
import java.io.IOException;

/**
 * A new folder that is marked as complete, and gets its name, only once an engine has filled it.
 */
final class OutputFolder {
  /** Writes the folder's files, under its hidden name. */
  interface Filler {
    void fill(Staged staged) throws IOException;
  }

  private OutputFolder() {}

  static void write(CommandStorage stores, String folder, Filler filler) {
    String location = CommandStorage.locate(folder);
    try (Staged staged = Staged.newFolder(stores, location)) {
      filler.fill(staged);
      staged.publishFolder();
    } catch (IOException e) {
      throw new DataException(folder, e);
    }
  }
}
