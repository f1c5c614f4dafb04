package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.output.FileTarget;
import dev.linewise.internal.output.FolderLayout;
import dev.linewise.internal.output.FolderSink;
import dev.linewise.internal.output.GroupFiles;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Selection;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes records to files whose names sort in file order, and moves them to a folder at once. */
final class WriteJob {
  private WriteJob() {}

  /** {@code folder} is a location at which nothing exists. */
  static Coverage run(Reading reading, Selection selection, FolderLayout layout, String folder) {
    byte[] setup = SplitWork.write(selection).bytes(layout.toBytes()).toBytes();
    JobRunner runner = reading.runner();
    Path target = HadoopStorage.pathOf(folder);
    boolean inReach = runner.isLocal() || !HadoopStorage.isLocal(folder);
    return runner.withScratch(
        reading.files(),
        inReach ? target.getParent() : null,
        scratch -> {
          JobOutput output = reading.run(scratch, Work.Kind.WRITE, setup);
          Coverage coverage = new Coverage(selection);
          output.forEach(Channel.RESULTS, coverage::merge);
          Path files = new Path(output.folder().output(), JobFolder.FILES);
          scratch.fs().mkdirs(files);
          if (!(inReach
              ? scratch.fs().rename(files, target)
              : download(scratch.fs(), files, target, runner.conf()))) {
            throw new IOException("cannot move the output to " + folder);
          }
          return coverage;
        });
  }

  private static boolean download(FileSystem fs, Path files, Path target, Configuration conf)
      throws IOException {
    Configuration local = new Configuration(conf);
    ScratchFileSystem.install(local);
    return FileUtil.copy(fs, files, FileSystem.getLocal(local).getRaw(), target, false, conf);
  }

  static Work work(byte[] setup, Attempt attempt) {
    Wire.Reader in = new Wire.Reader(setup);
    Selection selection = SplitWork.readSelection(in);
    FolderLayout layout = FolderLayout.fromBytes(in.bytes());
    String stem = String.format(Locale.ROOT, "part-%05d", attempt.task());
    GroupFiles files = attempt.closing(new GroupFiles(target(attempt), stem, layout));
    Coverage coverage = new Coverage(selection);
    return new SplitWork(
        attempt,
        selection,
        List.of(coverage, new FolderSink(layout, files)),
        () -> {
          files.finish();
          return coverage.toBytes();
        });
  }

  private static FileTarget target(Attempt attempt) {
    FileSystem fs = attempt.fs();
    return new FileTarget() {
      @Override
      public OutputStream create(String path) throws IOException {
        return fs.create(new Path(attempt.files(), path), false);
      }

      /** Elsewhere, a further file costs less than opening one again. */
      @Override
      public @Nullable OutputStream append(String path) throws IOException {
        return fs instanceof LocalFileSystem local
            ? local.getRaw().append(new Path(attempt.files(), path))
            : null;
      }
    };
  }
}
