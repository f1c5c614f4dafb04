package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.Entries;
import dev.linewise.hadoop.internal.job.JobFolder.Channel;
import dev.linewise.internal.io.storage.Storage;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One attempt of a task: where it reads, and its own folder, which counts only if committed. */
final class Attempt implements Closeable {
  private static final int BUFFER = 64 << 10;

  private final int task;
  private final Storage storage;
  private final FileSystem fs;
  private final Path folder;
  private final Map<Channel, DataOutputStream> channels = new EnumMap<>(Channel.class);
  private final List<Closeable> resources = new ArrayList<>();

  Attempt(int task, Storage storage, FileSystem fs, Path folder) {
    this.task = task;
    this.storage = storage;
    this.fs = fs;
    this.folder = folder;
  }

  /** The task's number. Numbers are in file order. */
  int task() {
    return task;
  }

  Storage storage() {
    return storage;
  }

  FileSystem fs() {
    return fs;
  }

  /** Closes something when the attempt ends, before all that was given earlier. */
  <T extends Closeable> T closing(T resource) {
    resources.add(0, resource);
    return resource;
  }

  void emit(Channel channel, byte[] entry) {
    try {
      DataOutputStream out = channels.get(channel);
      if (out == null) {
        Path file = new Path(channel.folder(folder), JobFolder.name(task));
        out = new DataOutputStream(new BufferedOutputStream(fs.create(file, false), BUFFER));
        channels.put(channel, closing(out));
      }
      Entries.write(out, entry);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(resources.toArray(new Closeable[0]));
  }
}
