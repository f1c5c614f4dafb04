package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.op.write.FolderLayout;
import dev.linewise.internal.op.write.GroupFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files that one attempt of a task writes for the user, whose names sort in file order. It
 * writes in a folder of its own, and commits only the names, so that the client moves each file
 * just once.
 */
final class TaskFolder {
  final GroupFiles files;
  private final Attempt attempt;
  private final Staged folder;

  /** {@code parent} is what {@link #parent} gave the client. */
  TaskFolder(Attempt attempt, String parent, FolderLayout layout) {
    this.attempt = attempt;
    String stem = String.format(Locale.ROOT, "part-%05d", attempt.task());
    folder = attempt.closing(new Staged(attempt.storage(), parent + "/" + stem));
    files = attempt.closing(new GroupFiles(folder, stem, layout, 1));
  }

  void finish() throws IOException {
    files.finish();
    attempt.emit(
        Channel.FILES,
        new Wire.Writer().text(folder.hiddenPath()).texts(folder.handOver()).toBytes());
  }

  /** Where the job's scratch goes, so that files can be renamed into place; null for anywhere. */
  static @Nullable Path scratchParent(JobRunner runner, Staged target) {
    // In an object store the files must outlast the job, whose own files are better off elsewhere.
    return isInReach(runner, target) && !target.isCopied()
        ? HadoopStorage.pathOf(target.hiddenPath()).getParent()
        : null;
  }

  /** Where the tasks make their folders. It gets them the right to write there. */
  static String parent(JobRunner runner, Scratch scratch, Staged target) throws IOException {
    String parent = target.isCopied() ? target.hiddenPath() : scratch.root().toString();
    runner.obtainTokens(HadoopStorage.pathOf(parent));
    return parent;
  }

  /** Takes the files of all tasks into the target. */
  static void collect(JobRunner runner, Scratch scratch, JobOutput output, Staged target)
      throws IOException {
    FileSystem cluster = isInReach(runner, target) ? null : scratch.fs();
    output.forEach(Channel.FILES, entry -> collect(entry, target, cluster));
  }

  private static boolean isInReach(JobRunner runner, Staged target) {
    return runner.isLocal() || !HadoopStorage.isLocal(target.hiddenPath());
  }

  /** Takes a task's files; {@code cluster} has them if they must be fetched. */
  private static void collect(byte[] entry, Staged target, @Nullable FileSystem cluster) {
    Wire.Reader in = new Wire.Reader(entry);
    String attempt = in.text();
    try {
      for (String file : in.texts()) {
        if (cluster == null) {
          target.adopt(attempt + "/" + file, file);
          continue;
        }
        try (InputStream written = cluster.open(new Path(attempt + "/" + file));
            OutputStream out = target.create(file)) {
          written.transferTo(out);
        }
      }
    } catch (IOException e) {
      throw Failures.describe(e);
    }
  }
}
