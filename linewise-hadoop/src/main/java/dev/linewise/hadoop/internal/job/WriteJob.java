package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.output.FolderSink;
import dev.linewise.internal.output.GroupFiles;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Selection;
import dev.linewise.internal.storage.Staged;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes records to files whose names sort in file order. Each attempt of a task writes in a folder
 * of its own, and commits only the names of its files, so that the client moves each file just
 * once.
 */
final class WriteJob {
  private WriteJob() {}

  static Coverage run(Reading reading, Selection selection, FolderLayout layout, Staged folder) {
    JobRunner runner = reading.runner();
    String hidden = folder.hiddenPath();
    boolean inReach = runner.isLocal() || !HadoopStorage.isLocal(hidden);
    // In an object store the files must outlast the job, whose own files are better off elsewhere.
    Path beside = inReach && !folder.isCopied() ? HadoopStorage.pathOf(hidden).getParent() : null;
    return runner.withScratch(
        reading.files(),
        beside,
        scratch -> {
          String tasksFolder = folder.isCopied() ? hidden : scratch.root().toString();
          runner.obtainTokens(HadoopStorage.pathOf(tasksFolder));
          byte[] setup =
              SplitWork.write(selection).bytes(layout.toBytes()).text(tasksFolder).toBytes();
          JobOutput output = reading.run(scratch, Work.Kind.WRITE, setup);
          Coverage coverage = new Coverage(selection);
          output.forEach(Channel.RESULTS, coverage::merge);
          output.forEach(
              Channel.FILES, entry -> collect(entry, folder, inReach ? null : scratch.fs()));
          return coverage;
        });
  }

  /** Takes a task's files into the folder; {@code cluster} has them if they must be fetched. */
  private static void collect(byte[] entry, Staged folder, @Nullable FileSystem cluster) {
    Wire.Reader in = new Wire.Reader(entry);
    String attempt = in.text();
    try {
      for (String file : in.texts()) {
        if (cluster == null) {
          folder.adopt(attempt + "/" + file, file);
          continue;
        }
        try (InputStream written = cluster.open(new Path(attempt + "/" + file));
            OutputStream out = folder.create(file)) {
          written.transferTo(out);
        }
      }
    } catch (IOException e) {
      throw Failures.describe(e);
    }
  }

  static Work work(byte[] setup, Attempt attempt) {
    Wire.Reader in = new Wire.Reader(setup);
    Selection selection = SplitWork.readSelection(in);
    FolderLayout layout = FolderLayout.fromBytes(in.bytes());
    String stem = String.format(Locale.ROOT, "part-%05d", attempt.task());
    Staged folder = attempt.closing(new Staged(attempt.store(), in.text() + "/" + stem));
    GroupFiles files = attempt.closing(new GroupFiles(folder, stem, layout));
    Coverage coverage = new Coverage(selection);
    return new SplitWork(
        attempt,
        selection,
        List.of(coverage, new FolderSink(layout, files)),
        () -> {
          files.finish();
          attempt.emit(
              Channel.FILES,
              new Wire.Writer().text(folder.hiddenPath()).texts(folder.handOver()).toBytes());
          return coverage.toBytes();
        });
  }
}
