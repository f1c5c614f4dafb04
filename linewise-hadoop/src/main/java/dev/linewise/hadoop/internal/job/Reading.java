package dev.linewise.hadoop.internal.job;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.format.OnError;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client's side of a job of {@link SplitWork}.
 *
 * @param skipped gets the records that were left out, one at a time and in file order
 * @param fault what planning met, to be thrown if reading meets nothing
 */
record Reading(
    JobRunner runner,
    List<Split> splits,
    Consumer<BadRecord> skipped,
    @Nullable DataException fault) {
  Reading endingIn(Split last, DataException lastFault) {
    List<Split> all = new ArrayList<>(splits);
    all.add(last);
    return new Reading(runner, all, skipped, lastFault);
  }

  List<InputFile> files() {
    return splits.stream().map(Split::file).distinct().toList();
  }

  /** Runs the job and passes on what it skipped; then throws its first fault, if it has one. */
  JobOutput run(Scratch scratch, Work.Kind kind, byte[] setup)
      throws IOException, InterruptedException {
    List<Task> tasks = Tasks.of(runner.conf(), splits, split -> split, Split::toBytes);
    boolean skips = files().stream().anyMatch(file -> OnError.of(file.options()) == OnError.SKIP);
    JobOutput output = runner.run(scratch, kind, setup, tasks, skips);
    output.forEach(Channel.SKIPPED, entry -> skipped.accept(SplitWork.skipped(entry)));
    output.orThrow();
    if (fault != null) {
      throw fault;
    }
    return output;
  }
}
