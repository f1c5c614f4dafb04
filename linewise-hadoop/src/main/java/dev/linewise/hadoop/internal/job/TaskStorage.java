package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.WatchedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.AccessControlException;

/**
 * A task's files. It notices when a disk or the network fails, which is worth another attempt; from
 * above a codec, that looks the same as damaged data, which is not.
 */
final class TaskStorage extends HadoopStorage {

  private final boolean onCluster;
  private boolean failed;

  TaskStorage(Configuration conf) {
    super(conf);
    onCluster = !HadoopSettings.runsLocally(conf);
  }

  /** Never so on the local runner, which makes one attempt. */
  boolean hasFailed() {
    return failed;
  }

  @Override
  public DataFile file(String location, String name) throws IOException {
    try {
      DataFile file = super.file(location, name);
      return onCluster ? new Watched(file) : file;
    } catch (NoSuchFileException e) {
      if (onCluster && HadoopStorage.isLocal(location)) {
        throw new IOException(
            "the cluster's tasks cannot see this machine's files; give an hdfs:// path", e);
      }
      throw e;
    } catch (IOException e) {
      throw noted(e);
    }
  }

  private IOException noted(IOException e) {
    failed |=
        onCluster && !(e instanceof AccessControlException || e instanceof AccessDeniedException);
    return e;
  }

  private final class Watched extends WatchedFile {
    Watched(DataFile file) {
      super(file);
    }

    @Override
    public InputStream open(long from, long to) throws IOException {
      try {
        return new ProxyInputStream(file.open(from, to)) {
          @Override
          protected void handleIOException(IOException e) throws IOException {
            throw noted(e);
          }
        };
      } catch (IOException e) {
        throw noted(e);
      }
    }
  }
}
