package dev.linewise.benchmarks.contenders;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Hadoop in one process, without the defaults that make it needlessly slow there. */
final class HadoopSettings {
  static final int READ_BUFFER = 128 << 10;

  private HadoopSettings() {}

  static Job jobOn(Path input) throws IOException {
    Configuration settings = new Configuration();
    settings.setInt("io.file.buffer.size", READ_BUFFER);
    settings.setInt(
        "mapreduce.local.map.tasks.maximum", Runtime.getRuntime().availableProcessors());
    settings.setInt("mapreduce.client.completion.pollinterval", 20);
    settings.set("hadoop.tmp.dir", System.getProperty("java.io.tmpdir"));
    settings.set("mapreduce.jobtracker.staging.root.dir", "${hadoop.tmp.dir}/staging");
    Job job = Job.getInstance(settings);
    FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(input.toUri()));
    return job;
  }
}
