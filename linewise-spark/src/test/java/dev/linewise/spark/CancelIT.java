package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CancelIT extends SparkTestBase {
  private static final int LINES = 2_000_000;

  private static volatile CountDownLatch opened;
  private static volatile CompletableFuture<Long> bytesRead;

  /** Local files under a scheme of their own. A task gets one only once it has been cancelled. */
  public static final class Stalling extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("stalling:///");
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
      TaskContext task = TaskContext.get();
      if (task != null) {
        CompletableFuture<Long> result = bytesRead;
        Statistics.StatisticsData thread = statistics.getThreadStatistics();
        long before = thread.getBytesRead();
        task.addTaskCompletionListener(
            (TaskCompletionListener) ended -> result.complete(thread.getBytesRead() - before));
        opened.countDown();
        while (!task.isInterrupted()) {
          LockSupport.parkNanos(1_000_000);
        }
      }
      return super.open(path, bufferSize);
    }
  }

  /** A JSON file's first job finds its fields, and a text file's plans it. */
  @ParameterizedTest
  @ValueSource(strings = {"a.jsonl", "a.txt"})
  void theJobsBeforeAQueryStopWhenTheyAreCancelled(String name) throws Exception {
    String path = "stalling:" + write(name, "{\"a\":1}\n".repeat(LINES));
    opened = new CountDownLatch(1);
    bytesRead = new CompletableFuture<>();
    var reader =
        linewise(
            "split-size=8m",
            "fs.stalling.impl=" + Stalling.class.getName(),
            "fs.stalling.impl.disable.cache=true");

    var query = CompletableFuture.runAsync(() -> reader.load(path).select("_line").collectAsList());
    assertThat(opened.await(1, TimeUnit.MINUTES)).isTrue();
    spark.sparkContext().cancelAllJobs();

    assertThatThrownBy(query::join).hasMessageContaining("cancelled");
    assertThat(bytesRead.get(1, TimeUnit.MINUTES)).isLessThan(1 << 20);
  }
}
