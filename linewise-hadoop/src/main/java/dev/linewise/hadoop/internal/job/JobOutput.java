package dev.linewise.hadoop.internal.job;

import dev.linewise.LinewiseException;
import dev.linewise.hadoop.internal.Entries;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a job's tasks committed, up to the first failure in file order.
 *
 * @param lastTask the task that met the failure; {@link Failures#NONE} without one
 */
record JobOutput(JobFolder folder, int lastTask, @Nullable LinewiseException failure) {
  JobOutput orThrow() {
    if (failure != null) {
      throw failure;
    }
    return this;
  }

  /** The files of a channel, in file order. */
  List<FileStatus> files(Channel channel) throws IOException {
    Path parent = channel.folder(folder.output());
    if (!folder.fs().exists(parent)) {
      return List.of();
    }
    return folder.filesIn(parent).stream().filter(f -> JobFolder.taskOf(f) <= lastTask).toList();
  }

  void forEach(Channel channel, Consumer<byte[]> action) throws IOException {
    for (FileStatus file : files(channel)) {
      Entries.forEach(folder.fs(), file.getPath(), action);
    }
  }
}
