package dev.linewise.internal.output;

import dev.linewise.DataException;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that is written under a hidden name, and gets its own only when it is complete.
 * Closing it before that, or ending the process by a signal, deletes it.
 */
public final class Staged implements FileTarget, AutoCloseable {
  private final OutputStore store;
  private final String path;
  private final String hidden;
  private final Thread onSignal = new Thread(this::abandon, "linewise-cleanup");
  private boolean abandoned;

  public Staged(OutputStore store, String path) {
    this.store = store;
    this.path = path.replace(File.separatorChar, '/').replaceFirst("(?<=.)/+$", "");
    hidden =
        this.path.substring(0, this.path.lastIndexOf('/') + 1)
            + ".linewise-unfinished-"
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** A folder for {@code cat --out}, which must not exist yet. */
  public static Staged newFolder(OutputStore store, String path) {
    try {
      if (store.exists(path)) {
        throw new DataException(path, 0, "this exists already; give a new folder, or remove it");
      }
      // Better to learn before reading that nothing can be written here.
      try (Staged probe = new Staged(store, path)) {
        probe.create("").close();
      }
    } catch (IOException e) {
      throw new DataException(path, e);
    }
    return new Staged(store, path);
  }

  /** Where it is until {@link #commit}. */
  public String hiddenPath() {
    return hidden;
  }

  /** Makes a file inside it or, for the empty path, makes it a file. */
  @Override
  public synchronized OutputStream create(String below) throws IOException {
    requireWanted();
    return store.create(below.isEmpty() ? hidden : hidden + "/" + below);
  }

  @Override
  public synchronized @Nullable OutputStream append(String below) throws IOException {
    requireWanted();
    return store.append(hidden + "/" + below);
  }

  /** Gives it its name. Its files must be closed. */
  public synchronized void commit() throws IOException {
    requireWanted();
    store.rename(hidden, path);
  }

  @Override
  public void close() {
    abandon();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException e) {
      // The process is ending already.
    }
  }

  private synchronized void abandon() {
    abandoned = true;
    try {
      store.delete(hidden);
    } catch (IOException e) {
      // What stays is hidden and says that it is unfinished, and the first error matters more.
    }
  }

  private void requireWanted() throws InterruptedIOException {
    if (abandoned) {
      throw new InterruptedIOException();
    }
  }
}
