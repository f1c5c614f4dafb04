package dev.linewise.hadoop.internal.job;

import dev.linewise.DataException;
import dev.linewise.hadoop.internal.Reasons;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A private folder for jobs. On closing, or on Ctrl-C, a running job is killed and it is removed.
 */
final class Scratch implements AutoCloseable {
  static final String PREFIX = ".linewise-scratch-";

  private static final int DELETE_TRIES = 5;

  private final FileSystem fs;
  private final Path root;
  private final Runnable cleanUp = this::cleanUp;
  private @Nullable Job job;
  private int jobs;
  private boolean removed;

  private Scratch(FileSystem fs, Path root) {
    this.fs = fs;
    this.root = root;
    // Ahead of the hook that closes the file systems.
    ShutdownHookManager.get()
        .addShutdownHook(cleanUp, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1, 1, TimeUnit.MINUTES);
  }

  /** A new folder inside another. */
  static Scratch in(Path parent, Configuration conf) {
    try {
      return in(parent, parent.getFileSystem(conf));
    } catch (IOException e) {
      boolean local = "file".equals(parent.toUri().getScheme());
      throw new DataException(
          local ? parent.toUri().getPath() : parent.toString(),
          0,
          "no working folder can be made here: " + Reasons.of(e));
    }
  }

  private static Scratch in(Path parent, FileSystem fs) throws IOException {
    if (fs instanceof LocalFileSystem local) {
      java.nio.file.Path folder = Files.createDirectories(local.pathToFile(parent).toPath());
      String name = Files.createTempDirectory(folder, PREFIX).getFileName().toString();
      return new Scratch(fs, fs.makeQualified(new Path(parent, name)));
    }
    Path root = fs.makeQualified(new Path(parent, PREFIX + UUID.randomUUID()));
    if (!fs.mkdirs(root, new FsPermission("700"))) {
      throw new IOException("cannot create " + root);
    }
    return new Scratch(fs, root);
  }

  FileSystem fs() {
    return fs;
  }

  Path root() {
    return root;
  }

  synchronized JobFolder newJobFolder() {
    return new JobFolder(fs, new Path(root, "job" + ++jobs));
  }

  /** A step that writes in the folder. */
  interface Step {
    void run() throws IOException, InterruptedException, ClassNotFoundException;
  }

  /** Submits a job, which Ctrl-C then cannot miss. */
  synchronized void submit(Job next, Step submission)
      throws IOException, InterruptedException, ClassNotFoundException {
    if (removed) {
      throw new InterruptedException();
    }
    submission.run();
    job = next;
  }

  /** Kills the job, unless it has ended, and lets go of the cluster. */
  synchronized void endJob() throws IOException {
    try (Job ending = job) {
      job = null;
      if (ending != null && !ending.isComplete()) {
        ending.killJob();
      }
    }
  }

  @Override
  public void close() {
    cleanUp();
    try {
      ShutdownHookManager.get().removeShutdownHook(cleanUp);
    } catch (IllegalStateException e) {
      // The program is ending, and the hook will find nothing to do.
    }
  }

  private synchronized void cleanUp() {
    if (removed) {
      return;
    }
    removed = true;
    boolean interrupted = Thread.interrupted();
    try {
      try {
        endJob();
      } finally {
        // Tasks that are being killed may still add a file.
        for (int i = 0; i < DELETE_TRIES && fs.exists(root); i++) {
          fs.delete(root, true);
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Scratch.class).warn("Cannot clean up {}", root, e);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
