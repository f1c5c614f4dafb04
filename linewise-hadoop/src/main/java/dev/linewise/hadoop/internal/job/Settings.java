package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopSettings;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The Hadoop keys of our own jobs. */
final class Settings {
  static final String LOCAL_THREADS = "mapreduce.local.map.tasks.maximum";

  /** What describes a user's job, and must not carry over into one that plans for it. */
  private static final String OF_ANOTHER_JOB =
      String.join(
          "|",
          "mapred\\.(mapper|reducer|combiner|partitioner|input\\.format|output\\.\\w+)\\.(class|new-api)",
          "mapreduce\\.job\\.(combine|partitioner|reduce|output\\..+|combiner\\..+)\\.class",
          "mapreduce\\.job\\.(jar|id|dir|end-notification\\.url)",
          "mapreduce\\.(map|reduce)\\.(output\\..+\\.class|failures\\.maxpercent)",
          "mapreduce\\.input\\.fileinputformat\\.inputdir",
          "mapreduce\\.output\\.fileoutputformat\\.outputdir");

  private static final List<String> UPLOADS = List.of("tmpjars", "tmpfiles", "tmparchives");

  private Settings() {}

  static int localThreads(Configuration conf) {
    return conf.getInt(LOCAL_THREADS, Runtime.getRuntime().availableProcessors());
  }

  /** A copy with the user's cluster, queue and memory, and nothing of the user's job. */
  static JobConf forOwnJob(Configuration given) {
    JobConf conf = new JobConf(given);
    if (conf.get(MRJobConfig.MAPREDUCE_JOB_DIR) != null) {
      // The job being submitted has moved these into its distributed cache, which we share.
      UPLOADS.forEach(conf::unset);
    }
    conf.getValByRegex("^(" + OF_ANOTHER_JOB + ")$").keySet().forEach(conf::unset);
    conf.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
    conf.setBoolean(MRJobConfig.SETUP_CLEANUP_NEEDED, true);
    conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
    conf.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
    conf.setBoolean("mapreduce.client.genericoptionsparser.used", true);
    if (HadoopSettings.runsLocally(conf)) {
      conf.getValByRegex("^(tmp(jars|files|archives)|mapreduce\\.job\\.(cache|classpath)\\..+)$")
          .keySet()
          .forEach(conf::unset);
      conf.setInt(LOCAL_THREADS, localThreads(conf));
      conf.setLong(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 250);
      ScratchFileSystem.install(conf);
    }
    return conf;
  }

  /**
   * What differs from Hadoop's defaults. The local runner writes a job's keys out twice and parses
   * them again, and it has the thousand defaults already.
   */
  static JobConf withoutDefaults(Configuration given) {
    JobConf conf = new JobConf(false);
    conf.setClassLoader(given.getClassLoader());
    for (Map.Entry<String, String> entry : given) {
      String[] sources = given.getPropertySources(entry.getKey());
      if (sources == null || !sources[sources.length - 1].endsWith("-default.xml")) {
        conf.set(entry.getKey(), entry.getValue());
      }
    }
    return conf;
  }

  /** Keeps the local runner's own files in a folder. */
  static void runLocallyIn(Configuration conf, Path folder) {
    conf.set(MRConfig.LOCAL_DIR, new Path(folder, "local").toUri().getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", new Path(folder, "staging").toString());
  }

  /** A copy for first contact, which gives up in seconds, where Hadoop waits a quarter hour. */
  static Configuration impatient(Configuration given) {
    Configuration conf = new Configuration(given);
    conf.setInt("yarn.resourcemanager.connect.max-wait.ms", 3000);
    conf.setInt("yarn.resourcemanager.connect.retry-interval.ms", 500);
    conf.setInt("ipc.client.connect.max.retries", 0);
    conf.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    return conf;
  }

  /** Base64, because Hadoop expands {@code ${...}} in a value and refuses some characters. */
  static void setBytes(Configuration conf, String name, byte[] value) {
    conf.set(HadoopSettings.INTERNAL_PREFIX + name, Base64.getEncoder().encodeToString(value));
  }

  static byte[] bytes(Configuration conf, String name) {
    return Base64.getDecoder().decode(conf.get(HadoopSettings.INTERNAL_PREFIX + name, ""));
  }
}
