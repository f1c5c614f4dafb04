package dev.linewise.hadoop.internal.job;

import static dev.linewise.hadoop.internal.job.Samples.files;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.plan.Planner;
import dev.linewise.internal.exec.plan.RangeScan;
import dev.linewise.internal.exec.plan.ScanRunner;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.HashPartitioner;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.security.Credentials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobScanRunnerTest {
  @TempDir Path folder;

  @Test
  void plansAsThreadsDoWhateverJobItPlansFor() throws IOException {
    Samples.orders(folder.resolve("a.csv"), 300);
    List<InputFile> files = files(folder);
    JobConf outer = new JobConf();
    outer.setMapperClass(IdentityMapper.class);
    outer.setCombinerClass(IdentityReducer.class);
    outer.setReducerClass(IdentityReducer.class);
    outer.setPartitionerClass(HashPartitioner.class);
    outer.setInputFormat(TextInputFormat.class);
    outer.setOutputFormat(TextOutputFormat.class);
    outer.setOutputKeyComparatorClass(LongWritable.DecreasingComparator.class);
    outer.setUseNewMapper(false);
    outer.setJar("/moved/to/the/cluster/job.jar");
    outer.set("mapreduce.output.fileoutputformat.outputdir", folder.resolve("out").toString());

    List<Split> byJob =
        new Planner(new JobScanRunner(outer, new Credentials()), 2, file -> 333).splits(files);

    assertThat(byJob)
        .hasSizeGreaterThan(20)
        .isEqualTo(new Planner(ScanRunner.onThreads(2), 2, file -> 333).splits(files));
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(outer.getMapperClass()).isEqualTo(IdentityMapper.class);
  }

  @Test
  void theCommandLinePlansWithAJobOnAClusterOnceThreadsWouldTakeLonger() throws IOException {
    Samples.orders(folder.resolve("a.csv"), 1);
    Planning onCluster = new Planning(new JobRunner(cluster(), new Credentials()), 2);
    Planning local = new Planning(new JobRunner(new JobConf(), new Credentials()), 2);
    long affordable = 2 * Planning.BYTES_PER_THREAD;

    assertThat(onCluster.takesJob(scanOf(affordable), false)).isFalse();
    assertThat(onCluster.takesJob(scanOf(affordable + 1), false)).isTrue();
    assertThat(onCluster.takesJob(scanOf(affordable + 1, "plan", "threads"), false)).isFalse();
    assertThat(onCluster.takesJob(scanOf(1, "plan", "job"), false)).isTrue();
    assertThat(local.takesJob(scanOf(affordable + 1), false)).isFalse();
  }

  private List<RangeScan> scanOf(long bytes, String... options) {
    return List.of(
        new RangeScan(files(folder, options).get(0), new long[] {0, bytes}, 0, true, null));
  }

  /** Nothing is submitted to it. */
  private static Configuration cluster() {
    Configuration conf = new JobConf();
    conf.set("mapreduce.framework.name", "yarn");
    return conf;
  }
}
