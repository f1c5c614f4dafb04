package dev.linewise.hadoop.internal.job;

import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.util.MRJobConfUtil;

/**
 * Reports a task's progress while its thread works, however long one step takes; a task that hangs
 * still times out. Also looks out for a failure in an earlier task.
 */
final class Heartbeat implements Closeable {
  /** Ends the work of a task whose results no longer matter. */
  static final class Overtaken extends RuntimeException {}

  private final MapContext<?, ?, ?, ?> context;
  private final Failures failures;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final long worker;
  private long workerTime;
  private volatile boolean overtaken;

  /** For the calling thread. */
  @SuppressWarnings({"FutureReturnValueIgnored", "deprecation"}) // threadId() needs Java 19
  Heartbeat(MapContext<?, ?, ?, ?> context, Failures failures) throws IOException {
    this.context = context;
    this.failures = failures;
    worker = Thread.currentThread().getId();
    lookForFailures();
    long period =
        Math.max(1, MRJobConfUtil.getTaskProgressReportInterval(context.getConfiguration()));
    timer.scheduleWithFixedDelay(this::beat, period, period, TimeUnit.MILLISECONDS);
  }

  void throwIfOvertaken() {
    if (overtaken) {
      throw new Overtaken();
    }
  }

  private synchronized void beat() {
    try {
      long time = ManagementFactory.getThreadMXBean().getThreadCpuTime(worker);
      if (!timer.isShutdown() && (time < 0 || time != workerTime)) {
        workerTime = time;
        context.nextKeyValue();
        lookForFailures();
      }
    } catch (IOException e) {
      context.setStatus("cannot look for other tasks' failures: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lookForFailures() throws IOException {
    overtaken = failures.firstTask() < context.getTaskAttemptID().getTaskID().getId();
  }

  @Override
  public synchronized void close() {
    timer.shutdown();
  }
}
