package dev.linewise.hadoop.internal.job;

import dev.linewise.DataException;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.hadoop.internal.Reasons;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.query.input.InputFile;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/** Runs our jobs where a configuration says: on the local runner, or on a cluster. */
final class JobRunner {
  private final Configuration conf;
  private final List<Class<?>> libraries = new ArrayList<>();
  private final Credentials credentials;
  private DoubleConsumer progress = part -> {};

  JobRunner(Configuration conf, Credentials credentials) {
    this.conf = Settings.forOwnJob(conf);
    this.credentials = new Credentials(credentials);
  }

  Configuration conf() {
    return conf;
  }

  boolean isLocal() {
    return HadoopSettings.runsLocally(conf);
  }

  void onProgress(DoubleConsumer listener) {
    progress = listener;
  }

  /** Jobs, and the reading of their output. */
  interface Jobs<T> {
    T run(Scratch scratch) throws IOException, InterruptedException;
  }

  /**
   * Gives jobs over these files a scratch folder for as long as they take.
   *
   * @param parent where to make it; null for anywhere that tasks reach
   */
  <T> T withScratch(List<InputFile> files, @Nullable Path parent, Jobs<T> jobs) {
    try {
      Path staging = isLocal() ? temporaryFolder() : stagingFolder();
      Scratch scratch = Scratch.in(parent == null ? staging : parent, conf);
      try {
        obtainTokens(files.stream().map(f -> HadoopStorage.pathOf(f.file())).toArray(Path[]::new));
        obtainTokens(scratch.root());
        return jobs.run(scratch);
      } catch (IOException | InterruptedException | RuntimeException e) {
        if (ShutdownHookManager.get().isShutdownInProgress()) {
          throw new DataException(Failures.JOB, new InterruptedIOException());
        }
        throw e;
      } finally {
        scratch.close();
      }
    } catch (IOException | FSError e) {
      throw Failures.describe(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DataException(Failures.JOB, 0, "interrupted");
    }
  }

  /**
   * Runs one job.
   *
   * @param toEnd whether what tasks commit before a failure is wanted; if not, it may be thrown
   */
  JobOutput run(
      Scratch scratch,
      String purpose,
      Work.Kind kind,
      byte[] setup,
      List<Task> tasks,
      boolean toEnd)
      throws IOException, InterruptedException {
    JobFolder folder = scratch.newJobFolder();
    String name = "linewise " + purpose;
    Job job = Job.getInstance(isLocal() ? Settings.withoutDefaults(conf) : conf, name);
    job.getCredentials().addAll(credentials);
    job.setMapperClass(TaskMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(TaskOutputFormat.class);
    TaskMapper.configure(job.getConfiguration(), kind, setup);
    if (kind == Work.Kind.KEYS) {
      KeyReducer.configure(job, tasks);
    }
    try (Scratch runners = isLocal() ? Scratch.in(temporaryFolder(), conf) : null) {
      if (runners != null) {
        Settings.runLocallyIn(job.getConfiguration(), runners.root());
      } else {
        Jars.ship(job.getConfiguration(), libraries);
      }
      scratch.submit(
          job,
          () -> {
            folder.create(job.getConfiguration());
            TaskInputFormat.submit(job, tasks);
          });
      JobOutput output = new JobRun(job, folder).await(toEnd, progress);
      if (output.failure() == null && output.files(Channel.RESULTS).size() != tasks.size()) {
        throw new IOException("results of tasks are missing from " + folder.output());
      }
      return output;
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    } finally {
      scratch.endJob();
    }
  }

  private static Path temporaryFolder() {
    return new Path(new File(System.getProperty("java.io.tmpdir")).getAbsoluteFile().toURI());
  }

  /** The user's own folder for jobs. This is the first contact with the cluster. */
  private Path stagingFolder() throws IOException, InterruptedException {
    Cluster cluster = new Cluster(Settings.impatient(conf));
    try {
      cluster.getClusterStatus();
      return cluster.getStagingAreaDir();
    } catch (IOException e) {
      throw new DataException(
          Failures.JOB,
          0,
          "the resource manager at "
              + conf.get("yarn.resourcemanager.ha.rm-ids", conf.get("yarn.resourcemanager.address"))
              + " does not answer ("
              + Reasons.firstLine(ExceptionUtils.getRootCauseMessage(e))
              + "); check HADOOP_CONF_DIR, or give -Dmapreduce.framework.name=local");
    } finally {
      cluster.close();
    }
  }

  /** Under Kerberos, tasks need a token for each file system. */
  void obtainTokens(Path... paths) throws IOException {
    if (!isLocal()) {
      TokenCache.obtainTokensForNamenodes(credentials, paths, conf);
    }
  }

  /** Sends later jobs the jars of these classes too. */
  void ship(List<Class<?>> classes) {
    libraries.addAll(classes);
  }
}
