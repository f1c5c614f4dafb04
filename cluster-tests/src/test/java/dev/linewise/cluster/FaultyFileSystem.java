package dev.linewise.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * HDFS as the cluster's tasks see it. In a job that sets {@link #NOTES}, attempts note what happens
 * to them in that local folder, and those that the job names meet a fault. An attempt is named by
 * its task's number and its own, as in {@code 1_0}.
 */
public final class FaultyFileSystem extends DistributedFileSystem {
  static final String NOTES = "test.notes";

  /** These attempts get an error in the middle of their input. */
  static final String BREAK = "test.break";

  /** These wait in the middle of their input until there is a note {@link #GO_ON}. */
  static final String PAUSE = "test.pause";

  /** These die with all their output written, before they commit it. */
  static final String DIE = "test.die";

  static final String GO_ON = "go-on";

  /** Past a first batch, so that the attempt has written something. */
  private static final int MIDDLE = 160 << 10;

  private static final Pattern ATTEMPT = Pattern.compile("attempt_\\d+_\\d+_m_0*(\\d+_\\d+)");

  private final Matcher command = ATTEMPT.matcher(System.getProperty("sun.java.command"));
  private final boolean inMapTask = command.find();

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    FSDataInputStream in = super.open(path, bufferSize);
    if (!isWatched() || path.toString().contains("/.staging/")) {
      return in;
    }
    note("started");
    return new FSDataInputStream(new Input(in));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    // Hadoop looks for the attempt's folder to learn whether there is something to commit.
    if (meets(DIE) && path.getName().equals(command.group())) {
      long files =
          getClient().exists(path.toUri().getPath()) ? getContentSummary(path).getFileCount() : 0;
      note("died with " + files + " files");
      Runtime.getRuntime().halt(1);
    }
    return super.getFileStatus(path);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (isWatched() && from.getName().equals(command.group())) {
      note("committed");
    }
    return super.rename(from, to);
  }

  private boolean isWatched() {
    return inMapTask && getConf().get(NOTES) != null;
  }

  private boolean meets(String fault) {
    return isWatched() && getConf().getStringCollection(fault).contains(command.group(1));
  }

  private java.nio.file.Path notes() {
    return java.nio.file.Path.of(getConf().get(NOTES));
  }

  private void note(String event) throws IOException {
    Files.writeString(notes().resolve(command.group(1) + " " + event), "");
  }

  private final class Input extends FSInputStream {
    private final FSDataInputStream in;
    private long bytesRead;

    Input(FSDataInputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (bytesRead >= MIDDLE && meets(BREAK)) {
        note("broke");
        throw new IOException("the test broke this read");
      }
      if (bytesRead >= MIDDLE && meets(PAUSE) && !Files.exists(notes().resolve(GO_ON))) {
        pause();
      }
      int count = in.read(target, offset, length);
      bytesRead += count;
      return count;
    }

    private void pause() throws IOException {
      note("paused");
      try {
        while (!Files.exists(notes().resolve(GO_ON))) {
          TimeUnit.MILLISECONDS.sleep(50);
        }
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }

    @Override
    public void close() throws IOException {
      if (!deadNodes().isEmpty()) {
        note("lost a data node");
      }
      in.close();
    }

    private Collection<?> deadNodes() throws IOException {
      try {
        return ((Map<?, ?>) FieldUtils.readField(in.getWrappedStream(), "deadNodes", true))
            .keySet();
      } catch (IllegalAccessException e) {
        throw new IOException(e);
      }
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return in.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) throws IOException {
      return in.seekToNewSource(position);
    }
  }
}
