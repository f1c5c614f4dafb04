package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.read.Coverage;
import dev.linewise.internal.read.Selection;
import java.util.List;

/** Reads records only to find the bad ones. */
final class CheckJob {
  private CheckJob() {}

  static Coverage run(Reading reading, Selection selection) {
    byte[] setup = SplitWork.write(selection).toBytes();
    return reading
        .runner()
        .withScratch(
            reading.files(),
            null,
            scratch -> {
              Coverage coverage = new Coverage(selection);
              reading
                  .run(scratch, Work.Kind.CHECK, setup)
                  .forEach(Channel.RESULTS, coverage::merge);
              return coverage;
            });
  }

  static Work work(byte[] setup, Attempt attempt) {
    Selection selection = SplitWork.readSelection(new Wire.Reader(setup));
    Coverage coverage = new Coverage(selection);
    return new SplitWork(attempt, selection, List.of(coverage), coverage::toBytes);
  }
}
