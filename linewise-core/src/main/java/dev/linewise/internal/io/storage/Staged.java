package dev.linewise.internal.io.storage;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that is written under a hidden name, and gets its own only when it is complete.
 * Closing it before that, or ending the process by a signal, deletes it.
 */
public final class Staged implements Closeable {
  /** The empty file that says that a folder is complete. */
  public static final String MARKER = "_SUCCESS";

  private static final int COPYING_THREADS = 8;

  private final Storage storage;
  private final String path;
  private final String hidden;

  /** Where each file is for now, by its path inside the folder. */
  private final Map<String, String> files = new LinkedHashMap<>();

  private final Thread onSignal = new Thread(this::abandon, "linewise-cleanup");
  private boolean ended;

  public Staged(Storage storage, String path) {
    this.storage = storage;
    this.path = path.replace(File.separatorChar, '/').replaceFirst("(?<=.)/+$", "");
    hidden =
        this.path.substring(0, this.path.lastIndexOf('/') + 1)
            + ".linewise-unfinished-"
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    try {
      Runtime.getRuntime().addShutdownHook(onSignal);
    } catch (IllegalStateException processIsEnding) {
      ended = true;
    }
  }

  /** A folder for {@code cat --out}, which must not exist yet. */
  public static Staged newFolder(Storage storage, String path) throws IOException {
    if (storage.exists(path)) {
      throw taken();
    }
    // Better to learn before reading that nothing can be written here.
    try (Staged probe = new Staged(storage, path)) {
      probe.create("").close();
    }
    return new Staged(storage, path);
  }

  /** Where it is until it is published. */
  public String hiddenPath() {
    return hidden;
  }

  /** Whether its files are copied when it is published. */
  public boolean isCopied() {
    return storage.renamesByCopying(path);
  }

  /** Makes a file inside it or, for the empty path, makes it a file. */
  public synchronized OutputStream create(String below) throws IOException {
    requireWanted();
    String location = below.isEmpty() ? hidden : hidden + "/" + below;
    files.put(below, location);
    return storage.create(location);
  }

  /** Opens a file inside it at its end; null where a further file costs less. */
  public synchronized @Nullable OutputStream append(String below) throws IOException {
    requireWanted();
    return storage.append(hidden + "/" + below);
  }

  /** Leaves the files at the hidden path for another to {@link #adopt}, and gives their paths. */
  public synchronized List<String> handOver() throws IOException {
    requireWanted();
    ended = true;
    return List.copyOf(files.keySet());
  }

  /**
   * Takes in a finished file of the same file system. If that would copy it, it has to stay where
   * it is until the folder is published, so that it is copied only once.
   */
  public synchronized void adopt(String location, String below) throws IOException {
    requireWanted();
    if (isCopied()) {
      files.put(below, location);
    } else {
      move(location, hidden + "/" + below);
    }
  }

  /**
   * Gives a closed file its name. A file that another writer has put there stays, unless {@code
   * replace} is set, and this then returns false.
   */
  public synchronized boolean publishFile(boolean replace) throws IOException {
    requireWanted();
    ended = storage.rename(hidden, path, replace);
    return ended;
  }

  /**
   * Gives a folder of closed files its name, and marks it as complete. Where that takes many steps,
   * the mark comes last, and a failure removes what has arrived.
   */
  public synchronized void publishFolder() throws IOException {
    requireWanted();
    if (!isCopied()) {
      create(MARKER).close();
      move(hidden, path);
      return;
    }
    if (storage.exists(path)) {
      throw taken();
    }
    try {
      copyFiles();
      storage.create(path + "/" + MARKER).close();
    } catch (IOException | RuntimeException e) {
      deleteQuietly(path);
      throw e;
    }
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

  /** Returns or throws only when no copy is under way, so that none arrives after a clean-up. */
  private void copyFiles() throws IOException {
    AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    ExecutorService pool = Executors.newFixedThreadPool(COPYING_THREADS);
    List<CompletableFuture<?>> copies = new ArrayList<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      Runnable copy =
          () -> {
            try {
              if (failure.get() == null) {
                move(file.getValue(), path + "/" + file.getKey());
              }
            } catch (IOException | RuntimeException e) {
              failure.compareAndSet(null, e);
            }
          };
      copies.add(CompletableFuture.runAsync(copy, pool));
    }
    pool.shutdown();
    copies.forEach(CompletableFuture::join);
    Exception first = failure.get();
    if (first != null) {
      throw first instanceof IOException known ? known : new IOException(first);
    }
  }

  private void move(String from, String to) throws IOException {
    if (!storage.rename(from, to, false)) {
      throw taken();
    }
  }

  private static IOException taken() {
    return new IOException("this exists already; give a new folder, or remove it");
  }

  private synchronized void abandon() {
    if (!ended) {
      ended = true;
      deleteQuietly(hidden);
    }
  }

  private void deleteQuietly(String location) {
    try {
      storage.delete(location);
    } catch (IOException e) {
      // What stays is not marked as complete, and the first error matters more.
    }
  }

  private void requireWanted() throws InterruptedIOException {
    if (ended) {
      throw new InterruptedIOException();
    }
  }
}
