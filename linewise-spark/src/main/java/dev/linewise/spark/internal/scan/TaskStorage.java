package dev.linewise.spark.internal.scan;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.WatchedFile;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.TaskContext;

/** The files as a task reads them: each read first sees whether the job has been cancelled. */
final class TaskStorage extends HadoopStorage {
  private final TaskContext task = TaskContext.get();

  TaskStorage(Configuration hadoop) {
    super(hadoop);
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    return new WatchedFile(super.file(location, name)) {
      @Override
      public InputStream open(long from, long to) throws IOException {
        return watched(file.open(from, to), isLocal(location));
      }
    };
  }

  private InputStream watched(InputStream in, boolean local) {
    return new BulkStream() {
      @Override
      protected int readSome(byte[] target, int offset, int length) throws IOException {
        task.killTaskIfInterrupted();
        int read = in.read(target, offset, length);
        if (local && read > 0) {
          LocalReads.STATISTICS.incrementBytesRead(read);
        }
        return read;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  /** Spark takes a task's bytes read from Hadoop's counters, and local files bypass Hadoop. */
  private static final class LocalReads {
    @SuppressWarnings("deprecation") // its successor cannot be written to
    static final FileSystem.Statistics STATISTICS =
        FileSystem.getStatistics("file", org.apache.hadoop.fs.RawLocalFileSystem.class);
  }
}
